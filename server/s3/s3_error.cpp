#include "server/s3/s3_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <pugixml.hpp>

namespace offstage::server {

Error s3Error(std::string cause, int status) {
  Error error(ErrorCode::FetchFailed, std::move(cause));
  if (status != 0) error.originStatus = status;
  return error;
}

std::string awsErrorCodeOf(const AwsResponse& response) {
  if (response.succeeded()) return {};
  pugi::xml_document xml;
  xml.load_buffer(response.body.data(), response.body.size());
  // STS wraps what S3 gives bare.
  const pugi::xml_node wrapper = xml.child("ErrorResponse");
  std::string code = (wrapper.empty() ? xml.root() : wrapper).child("Error").child_value("Code");
  const bool isWord = std::ranges::all_of(code, [](unsigned char c) { return std::isalnum(c); });
  return isWord && code.size() <= 64 ? code : "";
}

std::string describeAnswer(std::string_view service, const AwsResponse& response) {
  if (response.status == 0) return fmt::format("{} did not answer: {}", service, response.failure);
  const std::string code = awsErrorCodeOf(response);
  return fmt::format("{} answered {}{}{}", service, response.status, code.empty() ? "" : " ", code);
}

}  // namespace offstage::server
