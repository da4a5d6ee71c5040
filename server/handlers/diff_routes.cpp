#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "server/context/job_assets.hpp"
#include "server/diff/diff_text.hpp"
#include "server/diff/tolerances.hpp"
#include "server/handlers/routes.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {
namespace {

DiffInput inputOfPart(const FormData& form, std::string_view name, WorkerContext& context) {
  const std::string_view file = form.require(name);
  return inContext([&] { return "in the part " + quote(name); },
                   [&] {
                     if (!isDocument(file)) return decodeDiffInput(file, context.limits);
                     JobAssets assets(context);
                     assets.attach(form);
                     return renderDiffInput(context, file, assets);
                   });
}

bool asksForDiffPicture(std::string_view response) {
  if (response == "json" || response == "image") return response == "image";
  throw Error(ErrorCode::BadRequest,
              fmt::format("response is {}; allowed: json, image", quote(response)));
}

Reply postDiff(const Job& job, WorkerContext& context) {
  protocol::Tolerances tolerances;
  bool asPicture = false;
  for (const auto& [name, value] : job.query) {
    if (name == "response") {
      asPicture = asksForDiffPicture(value);
    } else {
      setTolerance(tolerances, name, name, value);
    }
  }
  if (!isFormData(job.contentType)) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("the content type is {}; send multipart/form-data with the parts "
                            "\"expected\" and \"actual\"",
                            quote(job.contentType)));
  }
  const FormData form(job.contentType, job.body);
  for (const char* name : {"tolerance", "maxPixels", "pixelmatch", "ssim", "ignore"}) {
    if (const auto value = form.find(name)) setTolerance(tolerances, name, name, *value);
  }
  form.require("actual");  // Before any work.
  DiffInput expected = inputOfPart(form, "expected", context);
  DiffInput actual = inputOfPart(form, "actual", context);
  roundFileAgainstRender(expected, actual);
  const Diff difference = diffPictures(expected, actual, tolerances, context.limits);
  Reply reply = asPicture
                    ? contentReply("image/png", encodeDiffPicture(expected, actual, difference))
                    : contentReply("application/json", toJson(difference));
  reply.headers.emplace_back("Offstage-Match", difference.comparison.match ? "true" : "false");
  return reply;
}

constexpr std::array kDiffRoutes{
    Route{"POST", "/v1/diff", postDiff},
};

}  // namespace

Routes diffRoutes() { return kDiffRoutes; }

}  // namespace offstage::server
