#include <fmt/core.h>

#include "server/handlers/routes.hpp"
#include "server/handlers/store_replies.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {

namespace {

Reply listAssets(const Job& job, Store& store) {
  return listStored(store, Collection::Assets, job.query);
}

Reply getAsset(const Job& job, Store& store) {
  // An uploaded page or SVG must not run with this server's origin.
  Reply reply = getStored(store, Collection::Assets, job, "application/octet-stream");
  reply.headers.emplace_back("Content-Disposition", "attachment");
  reply.headers.emplace_back("Content-Security-Policy", "default-src 'none'; sandbox");
  return reply;
}

Reply putAsset(const Job& job, Store& store) {
  return putStored(store, Collection::Assets, job, [&] {
    // Either mistake would replace a good asset with one that nothing can read.
    if (!job.body.empty() && !isFormData(job.contentType)) return;
    throw Error(ErrorCode::BadRequest,
                fmt::format("the body is {}; send the file itself, as curl -T FILE does",
                            job.body.empty() ? "empty" : "multipart/form-data"));
  });
}

Reply deleteAsset(const Job& job, Store& store) {
  return deleteStored(store, Collection::Assets, job);
}

constexpr std::array kAssetRoutes{
    Route{"GET", "/v1/assets", listAssets},
    Route{"GET", "/v1/assets/{name}", getAsset},
    Route{"PUT", "/v1/assets/{name}", putAsset},
    Route{"DELETE", "/v1/assets/{name}", deleteAsset},
};

}  // namespace

Routes assetRoutes() { return kAssetRoutes; }

}  // namespace offstage::server
