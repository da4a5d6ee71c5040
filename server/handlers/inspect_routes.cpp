#include "renderer/analysis/inspect.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/assets/image_library.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/query_values.hpp"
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
    } else if (name == "colors") {
      read.colors = readQueryBoolean(name, value);
    } else {
      refuseQueryName(name, "src, colors");
    }
    refuseRepeatedName(query, name);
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
