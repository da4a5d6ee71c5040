#include "server/jobs/job_assets.hpp"

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/jobs/files.hpp"

namespace offstage {
namespace {

constexpr std::string_view kStoreScheme = "store:";

std::filesystem::path folderFor(const Studio& studio, const std::filesystem::path& document) {
  if (!studio.assets.folder.empty() || document.empty()) return studio.assets.folder;
  return std::filesystem::absolute(document).parent_path();
}

}  // namespace

JobAssets::JobAssets(Studio& studio, const std::filesystem::path& document)
    : studio_(studio), folder_(folderFor(studio, document), studio.limits.maxBody, studio.files) {}

AssetPtr JobAssets::read(std::string_view src) {
  return src.starts_with(kStoreScheme) ? readStored(src) : folder_.read(src);
}

AssetPtr JobAssets::readStored(std::string_view src) {
  const std::string_view name = src.substr(kStoreScheme.size());
  const std::optional<StoredFile> file = studio_.store.open(Shelf::Assets, name);
  if (!file) {
    throw Error(ErrorCode::AssetNotFound, fmt::format("the store has no asset {}", quote(name)));
  }
  return studio_.files.get(src, file->status(), [&] { return file->read(); });
}

}  // namespace offstage
