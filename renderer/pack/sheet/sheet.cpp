#include "renderer/pack/sheet/sheet.hpp"

#include <fmt/core.h>

#include <bit>

#include "renderer/pack/sheet/frame_names.hpp"

namespace offstage::renderer {

PixelSize Sheet::pageSize(size_t page, size_t scale) const {
  const auto side = [&](int cells) {
    const auto pixels = static_cast<unsigned>(cells * scales[scale].cellPixels);
    return static_cast<int>(options.pot ? std::bit_ceil(pixels) : pixels);
  };
  return {side(pages[page].layout.size.width), side(pages[page].layout.size.height)};
}

std::pair<int, int> Sheet::corner(const Spot& spot, size_t scale) const {
  const int cell = scales[scale].cellPixels;
  return {spot.x * cell + options.extrude, spot.y * cell + options.extrude};
}

std::string Sheet::fileStem(size_t page, size_t scale) const {
  const double factor = scales[scale].factor;
  return options.name + (page > 0 ? fmt::format("-{}", page) : "") +
         (factor != 1 ? fmt::format("@{}x", factor) : "");
}

std::optional<size_t> Sheet::findFrame(std::string_view name) const {
  const auto found = std::ranges::lower_bound(frames, name, naturallyBefore, &SheetFrame::name);
  if (found == frames.end() || found->name != name) return std::nullopt;
  return found - frames.begin();
}

double Sheet::occupancy() const {
  int64_t covered = 0;
  int64_t all = 0;
  for (size_t page = 0; page < pages.size(); ++page) {
    all += pageSize(page, scales.size() - 1).area();
    for (const Spot& spot : pages[page].layout.spots) {
      covered += pictures[spot.box].atScale.back().size().area();
    }
  }
  return static_cast<double>(covered) / static_cast<double>(all);
}

PageImage pageImageFor(const Sheet& sheet, protocol::AtlasFormat format, size_t page,
                       size_t scale) {
  const bool counterClockwise = format == protocol::AtlasFormat::Gdx &&
                                std::ranges::any_of(sheet.pages[page].layout.spots, &Spot::turned);
  const bool apart = counterClockwise && sheet.options.formats.size() > 1;
  std::string file = sheet.fileStem(page, scale) + (apart ? ".gdx" : "");
  file += protocol::extensionOf(sheet.options.output.formatOrDefault());
  return {std::move(file), page, scale, !counterClockwise};
}

PageImage normalMapOf(PageImage image) {
  image.file = image.file.substr(0, image.file.rfind('.')) + ".normal.png";
  image.normals = true;
  return image;
}

std::vector<PageImage> pageImagesOf(const Sheet& sheet) {
  std::vector<PageImage> images;
  std::set<std::string> listed;
  for (size_t scale = sheet.scales.size(); scale-- > 0;) {
    for (size_t page = 0; page < sheet.pages.size(); ++page) {
      for (const protocol::AtlasFormat format : sheet.options.formats) {
        const PageImage image = pageImageFor(sheet, format, page, scale);
        if (!listed.insert(image.file).second) continue;
        images.push_back(image);
        if (sheet.options.normalMap) images.push_back(normalMapOf(image));
      }
    }
  }
  return images;
}

}  // namespace offstage::renderer
