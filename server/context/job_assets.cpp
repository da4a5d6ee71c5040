#include "server/context/job_assets.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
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
BlobKey keyOfStoredAsset(std::string_view name) {
  return amendErrors([&] { return BlobKey(Collection::Assets, name); },
                     [](Error& error) { error.code = ErrorCode::AssetForbidden; });
}

}  // namespace

JobAssets::JobAssets(WorkerContext& context, const std::filesystem::path& document)
    : context_(context),
      folder_(folderFor(context, document), context.limits.maxBody, context.files) {}

renderer::AssetPtr JobAssets::read(std::string_view src) { return readOnce(locationOf(src), src); }

renderer::AssetPtr JobAssets::readBeside(std::string_view owner, std::string_view src) {
  return readOnce(locationOf(owner), src);
}

JobAssets::Location JobAssets::locationOf(std::string_view src) const {
  if (src.starts_with(kStoreScheme)) return Location::Store;
  if (isWebUrl(src)) return Location::Web;
  return uploads_.find(src) ? Location::Uploads : Location::Folder;
}

renderer::AssetPtr JobAssets::readOnce(Location location, std::string_view src) {
  renderer::AssetPtr& asset = read_[{location, std::string(src)}];
  if (!asset) asset = readFrom(location, src);
  return asset;
}

renderer::AssetPtr JobAssets::readFrom(Location location, std::string_view src) {
  if (location == Location::Uploads) return readUploaded(src);
  if (location == Location::Folder) return readInFolder(src);
  if (location == Location::Store) return readStored(src);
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
  const auto listParts = [&](Error& error) {
    if (error.code != ErrorCode::AssetNotFound || uploads_.parts().empty()) return;
    error.detail += "; the request's parts are " + uploads_.listParts();
  };
  return amendErrors([&] { return folder_.read(src); }, listParts);
}

renderer::AssetPtr JobAssets::readStored(std::string_view src) {
  const std::string_view name = src.substr(kStoreScheme.size());
  const std::unique_ptr<Blob> blob = context_.store->open(keyOfStoredAsset(name));
  if (!blob) {
    throw Error(
        ErrorCode::AssetNotFound,
        fmt::format("the store has no asset {}; PUT /v1/assets/NAME adds one", quote(name)));
  }
  checkFileSize(blob->size(), src, context_.limits.maxBody);
  return context_.files.get(src, blob->version(), [&] { return blob->read(); });
}

}  // namespace offstage::server
