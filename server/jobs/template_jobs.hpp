#pragma once

#include "server/jobs/job.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

// The routes under /v1/templates.
Reply putTemplate(const Job& job, const Studio& studio);
Reply getTemplate(const Job& job, const Store& store);
Reply renderPostedParams(const Job& job, Studio& studio);
// The server has checked the URL's signature, and will add Cache-Control.
Reply renderTemplateUrl(const Job& job, Studio& studio);

}  // namespace offstage
