#pragma once

#include "renderer/engine.hpp"
#include "server/base/reply.hpp"

namespace offstage::server {

// What the query says about the body of a render's reply.
struct ReplyFormat {
  // The values go into ETags, so add new ones at the end.
  enum class Body { Image, Json, Zip };

  // `accept` is the request's Accept header.
  renderer::RenderOptions options(std::string_view accept) const;

  Body body = Body::Image;
  bool trace = false;
};

// Throws BadRequest for a parameter or value that it does not know.
ReplyFormat readReplyFormat(const NamedValues& query);

// `result` was rendered with the format's options.
Reply renderReply(renderer::RenderResult result, const ReplyFormat& format);

std::string warningsJson(const std::vector<Warning>& warnings);

}  // namespace offstage::server
