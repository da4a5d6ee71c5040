#include "server/handlers/job.hpp"

#include <new>

namespace offstage::server {

Reply contentReply(std::string_view mediaType, std::string body) {
  return {.headers = {{"Content-Type", std::string(mediaType)}}, .body = std::move(body)};
}

Reply problemReply(const Error& error) {
  Reply reply = contentReply("application/problem+json", toProblemJson(error));
  reply.status = httpStatusOf(error.code);
  if (error.code == ErrorCode::QueueFull) reply.headers.emplace_back("Retry-After", "1");
  if (error.code == ErrorCode::Unauthorized)
    reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  return reply;
}

Error currentError() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::Internal, "the machine is out of memory"};
  } catch (const std::exception& unexpected) {
    return {ErrorCode::Internal, unexpected.what()};
  }
}

}  // namespace offstage::server
