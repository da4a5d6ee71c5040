#include "renderer/resources/images/atlas_pages.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "protocol/base/error.hpp"
#include "renderer/assets/data_uri.hpp"

namespace offstage::renderer {

std::string atlasPagePath(const SpritePage& page, std::string_view src, std::string_view related) {
  if (isDataUri(page.file)) return page.file;
  std::string_view file = page.file;
  // Aseprite may write the whole path that the page had on the artist's machine.
  if (file.find_first_of("/\\") == 0 || file.find(':') == 1) {
    file.remove_prefix(file.find_last_of("/\\:") + 1);
  }
  if (!file.empty()) return std::filesystem::path(related).replace_filename(file);
  const std::string_view own = src.substr(src.find_last_of("/:") + 1);
  return std::filesystem::path(related.empty() ? own : related).replace_extension(".png");
}

const AssetPtr& loadAtlasPage(AssetLoader& assets, const SpritePage& page, std::string_view src,
                              std::string_view related) {
  try {
    return assets.loadBeside(src, atlasPagePath(page, src, related));
  } catch (const Error& named) {
    if (!page.mayBeMisnamed || named.code != ErrorCode::AssetNotFound) throw;
    try {
      return assets.loadBeside(src, atlasPagePath({}, src, related));
    } catch (const Error& unnamed) {
      throw Error(unnamed.code == ErrorCode::AssetNotFound ? named : unnamed);
    }
  }
}

void checkAtlasFrame(const AtlasFrame& frame, const Asset& page, PixelSize pageSize,
                     const Limits& limits) {
  const PixelRect region = frame.region();
  if (!PixelRect{0, 0, pageSize.width, pageSize.height}.contains(region)) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("its region [{}, {}, {}, {}] lies outside the page {}, which is {}x{}",
                            region.left, region.top, region.width(), region.height(),
                            quote(page.name), pageSize.width, pageSize.height));
  }
  const PixelSize size = frame.sourceSize;
  if (size.width <= 0 || size.height <= 0) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("its size is {}x{}; it must be 1x1 or more", size.width, size.height));
  }
  if (size.area() > limits.maxSourcePixels) {
    throw limitError(Limit::SourcePixels,
                     fmt::format("it is {}x{}; the limit is {} pixels (<limit>)", size.width,
                                 size.height, limits.maxSourcePixels));
  }
}

}  // namespace offstage::renderer
