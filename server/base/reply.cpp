#include "server/base/reply.hpp"

#include "server/base/wording.hpp"

namespace offstage::server {

Reply contentReply(std::string_view mediaType, std::string body) {
  return {.headers = {{"Content-Type", std::string(mediaType)}}, .body = std::move(body)};
}

Reply problemReply(const Error& error) {
  Error worded = error;
  worded.detail = detailOf(error);
  Reply reply = contentReply("application/problem+json", toProblemJson(worded));
  reply.status = httpStatusOf(error.code);
  if (error.code == ErrorCode::QueueFull) reply.headers.emplace_back("Retry-After", "1");
  if (error.code == ErrorCode::Unauthorized) {
    reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  }
  return reply;
}

}  // namespace offstage::server
