#include "server/cli/batch/atlas_finder.hpp"

#include "protocol/base/blame.hpp"
#include "protocol/base/spelling.hpp"
#include "renderer/atlas/atlas_details.hpp"
#include "renderer/resources/atlas_pages.hpp"
#include "server/cli/batch/local_files.hpp"

namespace offstage::server {
namespace {

// The pages of an atlas, and the other files of its set with their pages.
InputFiles partsOfAtlas(const std::string& path, const Limits& limits) {
  InputFiles read;
  LocalFiles files(limits, read);
  renderer::AssetLoader loader(files);
  renderer::AtlasDetails unused;
  const renderer::SpriteAtlas first = renderer::readAtlas(loader.load(path)->bytes, limits, unused);
  for (const renderer::SpritePage& page : first.pages)
    renderer::loadAtlasPage(loader, page, path, "");
  for (const std::string& related : first.related) {
    const renderer::SpriteAtlas other =
        renderer::readAtlas(loader.loadBeside(path, related)->bytes, limits, unused);
    for (const renderer::SpritePage& page : other.pages)
      renderer::loadAtlasPage(loader, page, path, related);
  }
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
