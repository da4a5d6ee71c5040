#include "renderer/assets/asset_loader.hpp"

#include <algorithm>
#include <filesystem>

#include "protocol/error.hpp"
#include "renderer/assets/data_uri.hpp"

namespace offstage {
namespace {

// The length of "store:" or "https://host/": the part of a `src` that a name cannot change.
size_t rootLength(std::string_view src) {
  if (src.starts_with("store:")) return src.find(':') + 1;
  const size_t scheme = src.find("://");
  if (scheme == std::string_view::npos) return 0;
  return std::min(src.find('/', scheme + 3), src.size() - 1) + 1;
}

std::string resolveBeside(std::string_view src, std::string_view name) {
  if (isDataUri(name)) return std::string(name);
  if (isDataUri(src)) {
    throw Error(ErrorCode::AssetNotFound,
                "a file in a data: URI has nothing beside it, but names " + quote(name));
  }
  std::string relative(name);
  std::replace(relative.begin(), relative.end(), '\\', '/');  // As tools on Windows write paths.
  if (relative.starts_with('/') || relative.find(':') < relative.find('/')) {
    throw Error(ErrorCode::AssetForbidden,
                quote(src) + " names " + quote(name) + "; only a relative path is allowed there");
  }
  const size_t root = rootLength(src);
  const std::string_view path = src.substr(root, root > 0 ? src.find('?') - root : src.npos);
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  return std::string(src.substr(0, root)) + (folder / relative).lexically_normal().string();
}

}  // namespace

const AssetPtr& AssetLoader::load(std::string_view src) {
  if (const auto found = loaded_.find(src); found != loaded_.end()) return found->second;
  AssetPtr asset =
      isDataUri(src) ? std::make_shared<const Asset>(readDataUri(src)) : source_.read(src);
  return loaded_.emplace(src, std::move(asset)).first->second;
}

const AssetPtr& AssetLoader::loadBeside(std::string_view src, std::string_view name) {
  return load(*resolved_.insert(resolveBeside(src, name)).first);
}

}  // namespace offstage
