#include "renderer/assets/asset_loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "protocol/base/blame.hpp"
#include "protocol/model/document.hpp"
#include "renderer/assets/data_uri.hpp"

namespace offstage::renderer {
namespace {

std::string besidePath(std::string_view path, std::string_view relative) {
  return (std::filesystem::path(path).parent_path() / relative).lexically_normal();
}

// These three are plain characters in a file's name, but have a meaning in a URL.
std::string escapedForUrl(std::string_view name) {
  std::string escaped;
  for (const char letter : name) {
    const bool special = letter == '%' || letter == '?' || letter == '#';
    escaped += special ? fmt::format("%{:X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

// The scheme and the host stay as they are, whatever the name is.
std::string besideUrl(std::string_view url, std::string_view relative) {
  url = url.substr(0, url.find_first_of("?#"));
  const std::string_view origin = url.substr(0, url.find('/', url.find("://") + 3));
  const std::string_view path = url == origin ? "/" : url.substr(origin.size());
  return std::string(origin) + besidePath(path, escapedForUrl(relative));
}

std::string resolveBeside(std::string_view src, std::string_view name) {
  constexpr std::string_view kStore = "store:";
  std::string relative(name);
  std::replace(relative.begin(), relative.end(), '\\', '/');  // As tools on Windows write paths.
  if (relative.starts_with('/') || relative.find(':') < relative.find('/')) {
    throw Error(ErrorCode::AssetForbidden,
                fmt::format("{} names {}; only a relative path is allowed there",
                            quote(src.substr(0, src.find('?'))), quote(name)));
  }
  if (src.starts_with(kStore)) {
    return std::string(kStore) + besidePath(src.substr(kStore.size()), relative);
  }
  const bool isUrl = src.find("://") < src.find_first_of("?#");
  return isUrl ? besideUrl(src, relative) : besidePath(src, relative);
}

}  // namespace

const AssetPtr& AssetLoader::load(std::string_view src) {
  if (const auto found = loaded_.find(src); found != loaded_.end()) return found->second;
  AssetPtr asset =
      isDataUri(src) ? std::make_shared<const Asset>(readDataUri(src)) : source_.read(src);
  return loaded_.emplace(src, std::move(asset)).first->second;
}

const AssetPtr& AssetLoader::loadBeside(std::string_view src, std::string_view name) {
  if (isDataUri(name)) return load(*embedded_.emplace(name).first);
  if (isDataUri(src)) {
    throw Error(ErrorCode::AssetNotFound,
                "a file in a data: URI has nothing beside it, but names " + quote(name));
  }
  AssetPtr& asset = beside_[{std::string(src), std::string(name)}];
  if (!asset) asset = source_.readBeside(src, resolveBeside(src, name));
  return asset;
}

const AssetPtr& AssetLoader::loadPage(std::string_view src, std::string_view page) {
  if (page.starts_with(protocol::kTextureScheme)) {
    throw Error(ErrorCode::InvalidValue, R"("page" names a file, and cannot be a texture)");
  }
  try {
    return load(page);
  } catch (const Error& asWritten) {
    if (asWritten.code != ErrorCode::AssetNotFound) throw;
    return amendErrors(
        [&]() -> const AssetPtr& { return loadBeside(src, page); },
        [&](Error& beside) {
          if (beside.code == ErrorCode::AssetNotFound || beside.code == ErrorCode::AssetForbidden) {
            beside = asWritten;
          }
        });
  }
}

void AssetLoader::expectBeside(std::string_view src, std::string_view name) {
  if (isDataUri(src) || isDataUri(name)) return;
  try {
    source_.expectBeside(src, resolveBeside(src, name));
  } catch (const Error&) {
    return;  // Loading it will say what is wrong with the name.
  }
}

}  // namespace offstage::renderer
