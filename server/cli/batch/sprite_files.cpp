#include "server/cli/batch/sprite_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "renderer/pack/atlas_files.hpp"
#include "renderer/pack/frame_names.hpp"
#include "renderer/pack/page_painter.hpp"
#include "server/base/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/paths.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

void noteSkipped(const fs::path& path, std::string_view reason) {
  logLine(fmt::format("note: skipped {}, which is {}", quote(path.native()), reason));
}

class SpriteFinder {
 public:
  explicit SpriteFinder(const fs::path& prefix) : prefix_(fs::absolute(prefix)) {}

  void add(const fs::path& path, const fs::path& name) {
    if (!fs::is_directory(path)) return addFile(path, name);
    const fs::path real = fs::canonical(path);
    if (!openFolders_.insert(real).second) return noteSkipped(path, "a link to a folder above it");
    const std::set<fs::path> entries{fs::directory_iterator(path), fs::directory_iterator()};
    for (const fs::path& entry : entries) {
      if (entry.filename().native().starts_with('.')) {
        noteSkipped(entry, "hidden");
      } else {
        add(entry, name / entry.filename());
      }
    }
    openFolders_.erase(real);
  }

  std::map<std::string, std::string> pathsByName;

 private:
  void addFile(const fs::path& path, const fs::path& name) {
    const renderer::ImageFileKind kind = renderer::kindOfImageFile(name.native());
    if (kind == renderer::ImageFileKind::None ||
        (kind == renderer::ImageFileKind::Original && !openFolders_.empty())) {
      return noteSkipped(path, "not a PNG, JPEG, WebP, GIF or SVG file");
    }
    if (!fs::is_regular_file(path)) {
      throw Error(ErrorCode::AssetNotFound, quote(path.native()) + " is not a file");
    }
    if (isEarlierPage(path)) return noteSkipped(path, "a page of this sheet");
    protocol::checkSpriteName(name.native());
    const auto [first, isNew] = pathsByName.emplace(name, path);
    if (isNew || namesSameFile(first->second, path)) return;
    throw Error(ErrorCode::InvalidValue,
                fmt::format("two sprites are named {}: {} and {}", quote(first->first),
                            quote(first->second), quote(path.native())));
  }

  // The name is not enough, as hero-1.png may be a sprite. A page has our text chunk or, if a PNG
  // optimiser removed that, is listed in an atlas that we wrote.
  bool isEarlierPage(const fs::path& path) const {
    const std::string file = path.filename();
    if (!file.starts_with(prefix_.filename().native()) || !file.ends_with(".png") ||
        !namesSameFile(path, prefix_.parent_path() / file)) {
      return false;
    }
    if (renderer::isMarkedAsPage(readFile(path, INT32_MAX))) return true;
    const fs::path page = path.stem().extension() == ".gdx" ? path.stem().stem() : path.stem();
    return std::ranges::any_of(renderer::kAtlasExtensions, [&](std::string_view extension) {
      const fs::path atlas = (prefix_.parent_path() / page).concat(extension);
      if (!fs::is_regular_file(atlas)) return false;
      const std::string text = readFile(atlas, INT32_MAX);
      return renderer::isOwnAtlas(text) && text.find(file) != text.npos;
    });
  }

  fs::path prefix_;
  std::set<fs::path> openFolders_;
};

}  // namespace

std::vector<protocol::SpriteSource> findSpriteFiles(const std::vector<std::string>& paths,
                                                    const fs::path& prefix) {
  SpriteFinder finder(prefix);
  try {
    for (const fs::path path : paths) {
      if (!fs::exists(path))
        throw Error(ErrorCode::AssetNotFound, "there is no " + quote(path.native()));
      finder.add(path, fs::is_directory(path) ? "" : path.filename());
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(
        ErrorCode::AssetNotFound,
        fmt::format("cannot read {}: {}", quote(error.path1().native()), error.code().message()));
  }
  std::vector<protocol::SpriteSource> sources;
  sources.reserve(finder.pathsByName.size());
  for (auto& [name, path] : finder.pathsByName)
    sources.push_back({.name = name, .src = std::move(path)});
  if (sources.empty()) throw Error(ErrorCode::BadRequest, "there are no images to pack");
  return sources;
}

}  // namespace offstage::server
