#include "server/http/messages/response_head.hpp"

#include <boost/beast/http/status.hpp>

#include "server/base/http_date.hpp"

namespace offstage::server {

std::string responseHead(const Reply& reply, bool keepAlive) {
  namespace http = boost::beast::http;
  constexpr size_t kUsualBytes = 1024;
  std::string head;
  head.reserve(kUsualBytes);
  head.append("HTTP/1.1 ").append(std::to_string(reply.status)).append(" ");
  head.append(http::obsolete_reason(static_cast<http::status>(reply.status))).append("\r\n");
  const auto add = [&](std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
  };
  for (const auto& [name, value] : reply.headers) add(name, value);
  add("Date", toHttpDate(std::time(nullptr)));
  add("X-Content-Type-Options", "nosniff");
  add("Connection", keepAlive ? "keep-alive" : "close");
  if (reply.status != 204 && reply.status != 304) {
    add("Content-Length", std::to_string(reply.body.size()));
  }
  head.append("\r\n");
  return head;
}

}  // namespace offstage::server
