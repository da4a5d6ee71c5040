#pragma once

#include "renderer/engine.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// What the query asks a render's reply to be.
struct ReplyForm {
  enum class Body { Image, Json, Zip };

  renderer::RenderOptions options() const {
    return {.separateFrames = body != Body::Image, .trace = trace};
  }

  Body body = Body::Image;
  bool trace = false;
};

// Throws BadRequest for a parameter or value that it does not know.
ReplyForm readReplyForm(const NamedValues& query);

// `result` was rendered with the form's options.
Reply renderReply(renderer::RenderResult result, const ReplyForm& form);

std::string warningsJson(const std::vector<Warning>& warnings);

}  // namespace offstage::server
