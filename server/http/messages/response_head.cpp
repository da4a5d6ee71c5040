#include "server/http/messages/response_head.hpp"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/message.hpp>

#include "server/base/http_date.hpp"

namespace offstage::server {

std::string responseHead(const Reply& reply, bool keepAlive) {
  namespace http = boost::beast::http;
  http::fields fields;
  for (const auto& [name, value] : reply.headers) fields.insert(name, value);
  fields.set(http::field::date, toHttpDate(std::time(nullptr)));
  fields.set("X-Content-Type-Options", "nosniff");
  fields.set(http::field::connection, keepAlive ? "keep-alive" : "close");
  if (reply.status != 204 && reply.status != 304) {
    fields.set(http::field::content_length, std::to_string(reply.body.size()));
  }
  const http::fields::writer writer(fields, 11, static_cast<unsigned>(reply.status));
  return boost::beast::buffers_to_string(writer.get());
}

}  // namespace offstage::server
