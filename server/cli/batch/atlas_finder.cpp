#include "server/cli/batch/atlas_finder.hpp"

#include "protocol/base/blame.hpp"
#include "protocol/base/spelling.hpp"
#include "renderer/atlas/atlas_details.hpp"
#include "renderer/resources/images/atlas_pages.hpp"
#include "server/cli/batch/local_files.hpp"

namespace offstage::server {
namespace {

// The pages and normal maps of an atlas, and the other files of its set with theirs.
InputFiles partsOfAtlas(const std::string& path, const Limits& limits) {
  InputFiles read;
  LocalFiles files(limits, read);
  renderer::AssetLoader loader(files);
  // Returns the names of the other files of its set.
  const auto addPages = [&](const renderer::Asset& file, std::string_view related) {
    renderer::AtlasDetails details;
    const renderer::SpriteAtlas atlas = renderer::readAtlas(file.bytes, limits, details);
    for (const renderer::SpritePage& page : atlas.pages)
      renderer::loadAtlasPage(loader, page, path, related);
    // These are not opened, as a sheet that has no use for them must not need them.
    for (const auto& [page, map] : details.normalMaps) {
      if (map.file.starts_with("data:")) continue;
      read.insert(std::filesystem::path(path).parent_path() /
                  renderer::atlasPagePath(map, path, related));
    }
    return atlas.related;
  };
  for (const std::string& related : addPages(*loader.load(path), ""))
    addPages(*loader.loadBeside(path, related), related);
  InputFiles parts;
  for (const std::filesystem::path& file : read)
    parts.insert(std::filesystem::weakly_canonical(file));
  parts.erase(std::filesystem::weakly_canonical(path));
  return parts;
}

}  // namespace

bool hasAtlasExtension(const std::filesystem::path& path) {
  const std::string name = toLowerAscii(path.filename().native());
  // Unity imports a Spine atlas only as text.
  constexpr auto kEndings =
      std::to_array<std::string_view>({".json", ".plist", ".atlas", ".atlas.txt", ".xml"});
  return std::ranges::any_of(kEndings, [&](auto ending) { return name.ends_with(ending); });
}

std::string_view AtlasFinder::consider(const std::filesystem::path& path, bool named) {
  if (isPartOfAtlas(path)) return "";
  InputFiles parts;
  try {
    parts = inContext([&] { return quote(path.native()); },
                      [&] { return partsOfAtlas(path, limits_); });
  } catch (const Error& error) {
    if (named || error.code != ErrorCode::UnsupportedFormat) throw;
    return "not an atlas";
  }
  if (!parts.empty() && std::ranges::includes(parts_, parts) && !named) {
    return "a second atlas of the same pages";
  }
  parts_.merge(parts);
  return "";
}

bool AtlasFinder::isPartOfAtlas(const std::filesystem::path& path) const {
  return !parts_.empty() && parts_.contains(std::filesystem::weakly_canonical(path));
}

}  // namespace offstage::server
