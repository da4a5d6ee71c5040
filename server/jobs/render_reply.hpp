#pragma once

#include "server/jobs/job.hpp"
#include "server/jobs/render.hpp"

namespace offstage {

// What the query asks a render's reply to be.
struct ReplyForm {
  bool json = false;
  bool trace = false;
};

// Throws BadRequest for a parameter or value that it does not know.
ReplyForm readReplyForm(const NamedValues& query);

Reply renderReply(RenderResult result, const ReplyForm& form);

}  // namespace offstage
