#include <fmt/core.h>

#include <algorithm>

#include "renderer/analysis/inspect.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/routes.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {
namespace {

struct InspectQuery {
  std::optional<std::string_view> src;
  bool colors = false;
};

[[noreturn]] void refuseInspection(std::string detail) {
  throw Error(ErrorCode::BadRequest, std::move(detail));
}

InspectQuery readInspectQuery(const NamedValues& query) {
  InspectQuery read;
  for (const auto& [name, value] : query) {
    if (name == "src") {
      read.src = value;
    } else if (name != "colors") {
      refuseInspection(
          fmt::format("unknown query parameter {}; allowed: src, colors", quote(name)));
    } else if (value == "true" || value == "false") {
      read.colors = value == "true";
    } else {
      refuseInspection(
          fmt::format("the query gives colors the value {}; allowed: false, true", quote(value)));
    }
    if (std::ranges::count(query, name, &NamedValues::value_type::first) > 1) {
      refuseInspection(fmt::format("the query gives {} more than once", name));
    }
  }
  return read;
}

Reply postInspect(const Job& job, WorkerContext& context) {
  const InspectQuery query = readInspectQuery(job.query);
  if (query.src.has_value() != job.body.empty()) {
    refuseInspection("send the file as the body, or name it with ?src=, and not both");
  }
  if (isFormData(job.contentType)) {
    refuseInspection("the body is a form; send the file itself, as curl's --data-binary does");
  }
  const auto inspect = [&](std::string_view file) {
    return contentReply("application/json",
                        renderer::inspectImage(file, query.colors, context.limits));
  };
  if (!query.src) return inspect(job.body);
  JobAssets assets(context);
  const renderer::AssetPtr asset = renderer::AssetLoader(assets).load(*query.src);
  return renderer::namingAsset(*asset, [&] { return inspect(asset->bytes); });
}

constexpr std::array kInspectRoutes{
    Route{"POST", "/v1/inspect", postInspect},
};

}  // namespace

Routes inspectRoutes() { return kInspectRoutes; }

}  // namespace offstage::server
