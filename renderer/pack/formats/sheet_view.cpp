#include "renderer/pack/formats/sheet_view.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/sheet/frame_names.hpp"

namespace offstage::renderer {
namespace {

PixelRect centerOfSlice(const protocol::Insets& slice, PixelSize size, double factor) {
  const auto pixels = [&](double border, int room) {
    return std::min(static_cast<int>(std::lround(border * factor)), room);
  };
  const int left = pixels(slice.left, size.width);
  const int top = pixels(slice.top, size.height);
  return {left, top, size.width - pixels(slice.right, size.width - left),
          size.height - pixels(slice.bottom, size.height - top)};
}

// Whether its frames are just those that start with its name, taken in order.
bool isSpeltByNames(const Sheet& sheet, const SheetAnimation& animation) {
  const auto hasItsName = [&](size_t frame) {
    return sheet.frames[frame].name.starts_with(animation.name);
  };
  return std::ranges::all_of(animation.frames, hasItsName) &&
         std::ranges::adjacent_find(animation.frames, std::greater_equal()) ==
             animation.frames.end();
}

}  // namespace

FrameView SheetView::frame(size_t index) const {
  const SheetFrame& found = sheet.frames[index];
  const auto [x, y] = sheet.corner(found.spot, scale);
  FrameView view{found, x, y, found.atScale[scale].kept, found.atScale[scale].source};
  if (found.slice) view.center = centerOfSlice(*found.slice, view.source, factor());
  return view;
}

std::vector<NamedFrame> SheetView::framesAndSteps(size_t page) const {
  std::vector<NamedFrame> named;
  named.reserve(sheet.pages[page].frames.size());
  for (const size_t index : sheet.pages[page].frames)
    named.push_back({sheet.frames[index].name, index});
  for (const SheetAnimation& animation : sheet.animations) {
    if (!animation.isListed || animation.page.value_or(page) != page ||
        isSpeltByNames(sheet, animation))
      continue;
    for (size_t step = 0; step < animation.frames.size(); ++step) {
      std::string name = numberedName(animation.name, step);
      if (sheet.frames[animation.frames[step]].page != page || sheet.findFrame(name)) continue;
      named.push_back({std::move(name), animation.frames[step]});
    }
  }
  return named;
}

std::optional<std::string> SheetView::normalMapFile(size_t page) const {
  if (!sheet.options.normalMap) return std::nullopt;
  return normalMapOf(pageImageFor(sheet, format, page, scale)).file;
}

std::string SheetView::atlasFile(size_t page) const {
  return sheet.fileStem(page, scale).append(kAtlasExtensions[static_cast<size_t>(format)]);
}

}  // namespace offstage::renderer
