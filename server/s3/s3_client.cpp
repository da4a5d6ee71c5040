#include "server/s3/s3_client.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "server/base/hex_text.hpp"
#include "server/base/http_date.hpp"
#include "server/base/text_values.hpp"
#include "server/s3/iso_time.hpp"
#include "server/s3/s3_error.hpp"
#include "server/s3/signature.hpp"

namespace offstage::server {
namespace {

constexpr const char* kWriteIdHeader = "x-amz-meta-offstage-write";

[[noreturn]] void failOnAnswer(const AwsResponse& response) {
  throw s3Error(describeAnswer("S3", response), response.status);
}

std::optional<S3Object> objectIn(AwsResponse response) {
  if (response.status == 404) return std::nullopt;
  if (response.status != 200 && response.status != 304) failOnAnswer(response);
  S3Object object{.size = parseNumber<int64_t>(response.header("content-length"), 0, INT64_MAX)
                              .value_or(std::ssize(response.body)),
                  .tag = response.header("etag"),
                  .modified = parseHttpDate(response.header("last-modified")).value_or(0),
                  .cacheControl = response.header("cache-control"),
                  .contentEncoding = response.header("content-encoding")};
  if (response.status == 304) {
    object.outcome = S3Object::Outcome::Unchanged;
  } else if (response.isTooLarge) {
    object.outcome = S3Object::Outcome::TooLarge;
  } else {
    object.bytes = std::move(response.body);
  }
  return object;
}

}  // namespace

std::optional<S3Object> S3Client::get(std::string_view key, const S3Read& read) {
  AwsRequest request = requestFor("GET", key);
  request.maxBytes = read.maxBytes;
  request.stop = read.stop;
  request.beforeBody = read.beforeBody;
  if (!read.unlessTag.empty()) request.headers["if-none-match"] = read.unlessTag;
  return objectIn(bucket_.send(request, read.deadline));
}

std::optional<S3Object> S3Client::head(std::string_view key) {
  return objectIn(bucket_.send(requestFor("HEAD", key), S3Deadline::max()));
}

std::optional<std::string> S3Client::put(std::string_view key, std::string_view bytes,
                                         const S3Condition& condition) {
  const std::string writeId = randomHex(3);
  AwsRequest request = requestFor("PUT", key);
  request.body = bytes;
  request.headers = {{"content-type", "application/octet-stream"}, {kWriteIdHeader, writeId}};
  if (condition.onlyIfAbsent) request.headers["if-none-match"] = "*";
  if (!condition.onlyIfTag.empty()) request.headers["if-match"] = condition.onlyIfTag;
  const AwsResponse response = bucket_.send(request, S3Deadline::max());
  if (response.succeeded()) return response.header("etag");
  if (response.status == 404 && !condition.onlyIfTag.empty()) return std::nullopt;
  if (response.status != 412) failOnAnswer(response);

  // If the answer to an earlier attempt was lost, what fails the condition is this very write.
  const AwsResponse found = bucket_.send(requestFor("HEAD", key), S3Deadline::max());
  if (found.header(kWriteIdHeader) == writeId) return found.header("etag");
  return std::nullopt;
}

void S3Client::remove(std::string_view key) {
  bucket_.send(requestFor("DELETE", key), S3Deadline::max());
}

std::vector<S3Entry> S3Client::list(std::string_view prefix, int pageSize) {
  const std::string wholePrefix = prefix.empty() ? location_.prefix : location_.keyOf(prefix);
  const std::string query =
      fmt::format("list-type=2&max-keys={}&prefix={}", pageSize, awsEncoded(wholePrefix));
  std::vector<S3Entry> entries;
  for (std::string token;;) {
    const std::string resume = token.empty() ? "" : "continuation-token=" + awsEncoded(token) + '&';
    const AwsResponse response =
        bucket_.send({.url = fmt::format("?{}{}", resume, query)}, S3Deadline::max());
    if (!response.succeeded()) failOnAnswer(response);
    pugi::xml_document xml;
    const bool isWhole = xml.load_buffer(response.body.data(), response.body.size());
    const pugi::xml_node page = xml.child("ListBucketResult");
    if (!isWhole || page.empty()) throw s3Error("S3 answered with no listing", response.status);

    for (const pugi::xml_node item : page.children("Contents")) {
      const std::string key = item.child_value("Key");
      if (!key.starts_with(wholePrefix)) continue;
      entries.push_back({key.substr(location_.prefix.size()), item.child("Size").text().as_llong(),
                         parseIsoTime(item.child_value("LastModified")).value_or(0)});
    }
    if (!page.child("IsTruncated").text().as_bool()) return entries;
    const std::string next = page.child_value("NextContinuationToken");
    if (next.empty() || next == token) {
      throw s3Error("S3 cut a listing short, and named no next page", response.status);
    }
    token = next;
  }
}

AwsRequest S3Client::requestFor(const char* method, std::string_view key) const {
  return {.method = method, .url = awsEncoded(location_.keyOf(key), "/")};
}

}  // namespace offstage::server
