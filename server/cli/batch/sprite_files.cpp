#include "server/cli/batch/sprite_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "renderer/aseprite/aseprite_file.hpp"
#include "renderer/image/input/frame_count.hpp"
#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/page_encoder.hpp"
#include "renderer/pack/sheet/frame_names.hpp"
#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/batch/atlas_finder.hpp"
#include "server/cli/paths.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

void noteSkipped(const fs::path& path, std::string_view reason) {
  logLine(fmt::format("note: skipped {}, which is {}", quote(path.native()), reason));
}

class SpriteFinder {
 public:
  SpriteFinder(const fs::path& prefix, bool allFrames, const Limits& limits)
      : prefix_(fs::absolute(prefix)), allFrames_(allFrames), limits_(limits), atlases_(limits) {}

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

  std::vector<protocol::SpriteSource> sources() const {
    std::vector<protocol::SpriteSource> found;
    std::map<std::string, std::vector<size_t>> byStem;
    for (const auto& [name, path] : pathsByName_) {
      if (atlases_.isPartOfAtlas(path)) continue;
      found.push_back({.name = name, .src = path, .stem = fs::path(name).replace_extension()});
      byStem[found.back().stem].push_back(found.size() - 1);
    }
    // The frames of hero.gif and hero.aseprite cannot both be hero_0000.
    for (auto& [stem, twins] : byStem) {
      if (twins.size() > 1)
        std::erase_if(twins, [&](size_t at) { return !mayHaveFrames(found[at].src); });
      if (twins.size() < 2) continue;
      for (const size_t at : twins) found[at].stem = found[at].name;
    }
    return found;
  }

 private:
  bool mayHaveFrames(const fs::path& path) const {
    if (renderer::kindOfImageFile(path.native()) == renderer::ImageFileKind::Aseprite) return true;
    return allFrames_ && (hasAtlasExtension(path) ||
                          renderer::countImageFrames(readFile(path, limits_.maxBody)) > 1);
  }

  // Empty if the file is to be packed.
  std::string_view reasonToSkip(const fs::path& path) {
    using enum renderer::ImageFileKind;
    const renderer::ImageFileKind kind = renderer::kindOfImageFile(path.native());
    const bool named = openFolders_.empty();
    if (kind == Sprite || (named && kind != None)) return "";
    if (kind == Aseprite && !allFrames_) return "an Aseprite file; name it, or give --all-frames";
    if (kind == Aseprite && renderer::looksLikeAseprite(readFile(path, limits_.maxBody))) return "";
    if (!allFrames_ && named && hasAtlasExtension(path))
      return "not an image; --all-frames repacks an atlas";
    if (!allFrames_ || !fs::is_regular_file(path) || !(named || hasAtlasExtension(path))) {
      return "not a PNG, JPEG, WebP, GIF or SVG file";
    }
    if (!named && isEarlierAtlas(path)) return "an atlas of this sheet";
    return atlases_.consider(path, named);
  }

  void addFile(const fs::path& path, const fs::path& name) {
    if (const std::string_view reason = reasonToSkip(path); !reason.empty())
      return noteSkipped(path, reason);
    if (!fs::is_regular_file(path)) {
      throw Error(ErrorCode::AssetNotFound, quote(path.native()) + " is not a file");
    }
    if (isEarlierPage(path)) return noteSkipped(path, "a page of this sheet");
    protocol::checkSpriteName(name.native());
    const auto [first, isNew] = pathsByName_.emplace(name, path);
    if (isNew || namesSameFile(first->second, path)) return;
    throw Error(ErrorCode::InvalidValue,
                fmt::format("two sprites are named {}: {} and {}", quote(first->first),
                            quote(first->second), quote(path.native())));
  }

  // The name is not enough, as hero-1.png may be a sprite. A page has our text chunk or, if a PNG
  // optimiser removed that, is listed in an atlas that we wrote.
  bool isEarlierPage(const fs::path& path) const {
    const std::string file = path.filename();
    if (!isAtPrefix(path) || !(file.ends_with(".png") || file.ends_with(".webp"))) return false;
    if (renderer::isMarkedAsPage(readFile(path, INT32_MAX))) return true;
    if (!file.ends_with(".png")) return false;
    const fs::path page = path.stem().extension() == ".gdx" ? path.stem().stem() : path.stem();
    return std::ranges::any_of(renderer::kAtlasExtensions, [&](std::string_view extension) {
      const fs::path atlas = (prefix_.parent_path() / page).concat(extension);
      if (!fs::is_regular_file(atlas)) return false;
      const std::string text = readFile(atlas, INT32_MAX);
      return renderer::isOwnAtlas(text) && text.find(file) != text.npos;
    });
  }

  bool isAtPrefix(const fs::path& path) const {
    return path.filename().native().starts_with(prefix_.filename().native()) &&
           namesSameFile(path, prefix_.parent_path() / path.filename());
  }

  // As PREFIX[-PAGE][@Sx].EXTENSION, which another sheet such as PREFIX-icons is not.
  bool isEarlierAtlas(const fs::path& path) const {
    if (!isAtPrefix(path)) return false;
    const std::string rest = path.filename().native().substr(prefix_.filename().native().size());
    const size_t end = rest.starts_with('-') ? rest.find_first_not_of("0123456789", 1) : 0;
    return end == rest.find_first_of("@.") && renderer::isOwnAtlas(readFile(path, INT32_MAX));
  }

  fs::path prefix_;
  bool allFrames_;
  const Limits& limits_;
  AtlasFinder atlases_;
  std::map<std::string, std::string> pathsByName_;
  std::set<fs::path> openFolders_;
};

}  // namespace

std::vector<protocol::SpriteSource> findSpriteFiles(const std::vector<std::string>& paths,
                                                    const fs::path& prefix, bool allFrames,
                                                    const Limits& limits) {
  SpriteFinder finder(prefix, allFrames, limits);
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
  std::vector<protocol::SpriteSource> sources = finder.sources();
  if (sources.empty()) throw Error(ErrorCode::BadRequest, "there are no images to pack");
  return sources;
}

}  // namespace offstage::server
