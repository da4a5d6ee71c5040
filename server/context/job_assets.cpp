#include "server/context/job_assets.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "server/base/files.hpp"
#include "server/fetch/web_url.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kStoreScheme = "store:";

std::filesystem::path folderFor(const WorkerContext& context,
                                const std::filesystem::path& document) {
  if (!context.assets.folder.empty() || document.empty()) return context.assets.folder;
  return std::filesystem::absolute(document).parent_path();
}

// A bad name in a document is that document's fault, and not the request's.
std::optional<StoredFile> openStoredAsset(const Store& store, std::string_view name) {
  try {
    return store.open(Shelf::Assets, name);
  } catch (Error& error) {
    if (error.code == ErrorCode::BadRequest) error.code = ErrorCode::AssetForbidden;
    throw;
  }
}

}  // namespace

JobAssets::JobAssets(WorkerContext& context, const std::filesystem::path& document)
    : context_(context),
      folder_(folderFor(context, document), context.limits.maxBody, context.files) {}

renderer::AssetPtr JobAssets::read(std::string_view src) { return readOnce(placeOf(src), src); }

renderer::AssetPtr JobAssets::readBeside(std::string_view owner, std::string_view src) {
  return readOnce(placeOf(owner), src);
}

JobAssets::Place JobAssets::placeOf(std::string_view src) const {
  if (src.starts_with(kStoreScheme)) return Place::Store;
  if (isWebUrl(src)) return Place::Web;
  return uploads_.find(src) ? Place::Uploads : Place::Folder;
}

renderer::AssetPtr JobAssets::readOnce(Place place, std::string_view src) {
  renderer::AssetPtr& asset = read_[{place, std::string(src)}];
  if (!asset) asset = readFrom(place, src);
  return asset;
}

renderer::AssetPtr JobAssets::readFrom(Place place, std::string_view src) {
  if (place == Place::Uploads) return readUploaded(src);
  if (place == Place::Folder) return readInFolder(src);
  if (place == Place::Store) return readStored(src);
  return std::make_shared<const renderer::Asset>(
      assetOf(withoutSecrets(src), context_.fetcher.fetch(src, fetched_)));
}

renderer::AssetPtr JobAssets::readUploaded(std::string_view src) const {
  const std::optional<std::string_view> bytes = uploads_.find(src);
  if (!bytes) {
    throw Error(ErrorCode::AssetNotFound,
                fmt::format("an uploaded file names {}, which must be a part too; the parts are {}",
                            quote(src), uploads_.listParts()));
  }
  return std::make_shared<const renderer::Asset>(assetOf(src, std::string(*bytes)));
}

renderer::AssetPtr JobAssets::readInFolder(std::string_view src) {
  try {
    return folder_.read(src);
  } catch (Error& error) {
    if (error.code == ErrorCode::AssetNotFound && !uploads_.parts().empty()) {
      error.detail += "; the request's parts are " + uploads_.listParts();
    }
    throw;
  }
}

renderer::AssetPtr JobAssets::readStored(std::string_view src) {
  const std::string_view name = src.substr(kStoreScheme.size());
  const std::optional<StoredFile> file = openStoredAsset(context_.store, name);
  if (!file) {
    throw Error(
        ErrorCode::AssetNotFound,
        fmt::format("the store has no asset {}; PUT /v1/assets/NAME adds one", quote(name)));
  }
  checkFileSize(file->status().st_size, src, context_.limits.maxBody);
  return context_.files.get(src, file->status(), [&] { return file->read(); });
}

}  // namespace offstage::server
