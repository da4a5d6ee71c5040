#include "renderer/pack/sheet/placement.hpp"

#include <fmt/core.h>

#include <bit>
#include <map>

namespace offstage::renderer {
namespace {

int cellsFor(int pixels, const SheetScale& scale) {
  return (pixels + scale.cellPixels - 1) / scale.cellPixels;
}

std::vector<PageLayout> layoutsOf(const Sheet& sheet, const PageRules& rules, WorkMeter& work) {
  std::vector<PackBox> boxes;
  boxes.reserve(sheet.pictures.size());
  for (const SheetPicture& picture : sheet.pictures) boxes.push_back(boxOf(picture, sheet));
  std::vector<BoxIds> groups;
  for (const SheetAnimation& animation : sheet.animations) {
    BoxIds& group = groups.emplace_back();
    for (const size_t frame : animation.frames) group.push_back(sheet.frames[frame].picture);
  }
  if (sheet.options.isGrid()) return gridPages(boxes, groups, sheet.options.columns, rules);
  return packPages(boxes, std::move(groups), rules, work);
}

// A picture may be on several pages. An animation's frames use a page that has all their pictures,
// if there is one.
void assignSpots(Sheet& sheet) {
  std::vector<std::map<size_t, Spot>> spotsByPage(sheet.pictures.size());
  for (size_t page = 0; page < sheet.pages.size(); ++page) {
    for (const Spot& spot : sheet.pages[page].layout.spots) spotsByPage[spot.box][page] = spot;
  }
  const auto spotsOf = [&](size_t frame) -> auto& {
    return spotsByPage[sheet.frames[frame].picture];
  };
  for (SheetFrame& frame : sheet.frames) frame.page = spotsByPage[frame.picture].begin()->first;
  for (const SheetAnimation& animation : sheet.animations) {
    for (const auto& entry : spotsOf(animation.frames.front())) {
      const auto isThere = [&](size_t frame) { return spotsOf(frame).contains(entry.first); };
      if (!std::ranges::all_of(animation.frames, isThere)) continue;
      for (const size_t frame : animation.frames) sheet.frames[frame].page = entry.first;
      break;
    }
  }
  // This comes last, because an animation may have moved frames that it shares with an earlier one.
  for (SheetAnimation& animation : sheet.animations) {
    const size_t page = sheet.frames[animation.frames.front()].page;
    const auto isThere = [&](size_t frame) { return sheet.frames[frame].page == page; };
    if (std::ranges::all_of(animation.frames, isThere)) animation.page = page;
  }
  for (size_t index = 0; index < sheet.frames.size(); ++index) {
    SheetFrame& frame = sheet.frames[index];
    frame.spot = spotsOf(index).at(frame.page);
    sheet.pages[frame.page].frames.push_back(index);
  }
}

void checkPagePixels(const Sheet& sheet, const Limits& limits) {
  int64_t total = 0;
  for (const PageImage& image : pageImagesOf(sheet)) {
    const PixelSize size = sheet.pageSize(image.page, image.scale);
    if (size.area() > limits.maxFramePixels) {
      throw limitError(Limit::FramePixels,
                       fmt::format("a page would be {}x{}, which is {} pixels; the limit is {} "
                                   "(<limit>)",
                                   size.width, size.height, size.area(), limits.maxFramePixels));
    }
    total += size.area();
  }
  if (total <= limits.maxTotalPixels) return;
  throw limitError(Limit::TotalPixels,
                   fmt::format("the pages would be {} pixels; the limit is {} (<limit>)", total,
                               limits.maxTotalPixels));
}

}  // namespace

// Chooses the size of a layout cell at each scale. Any sizes give a valid layout, but those in the
// ratio of the scales waste least, and make the pages of one scale look like those of another.
std::vector<SheetScale> sheetScalesOf(const protocol::SheetOptions& options) {
  constexpr int kLargestCell = 10;
  for (int smallest = 1;; ++smallest) {
    std::vector<SheetScale> scales;
    bool inRatio = true;
    for (const double factor : options.scales) {
      const double pixels = smallest * factor / *options.scales.begin();
      inRatio = inRatio && std::abs(pixels - std::round(pixels)) < 0.05;
      scales.push_back({factor, static_cast<int>(std::lround(pixels))});
    }
    if (inRatio || smallest == kLargestCell) return scales;
  }
}

PageRules pageRulesOf(const Sheet& sheet, const Limits& limits) {
  const protocol::SheetOptions& options = sheet.options;
  const int cell = sheet.scales.back().cellPixels;
  const auto most = static_cast<unsigned>(std::min<int64_t>(options.maxSize, limits.maxSide));
  const auto side = static_cast<int>(options.pot ? std::bit_floor(most) : most);
  PageRules rules{.maxSide = side / cell,
                  .gap = cellsFor(options.padding, sheet.scales.front()),
                  .maxPages = limits.maxFrames};
  for (int pixels = 1; options.pot && pixels <= side; pixels *= 2) {
    if (pixels >= cell) rules.sides.push_back(pixels / cell);
  }
  return rules;
}

PackBox boxOf(const SheetPicture& picture, const Sheet& sheet) {
  PackBox box{.mayTurn = sheet.options.rotate && picture.mayTurn};
  const int rim = 2 * sheet.options.extrude;
  for (size_t scale = 0; scale < sheet.scales.size(); ++scale) {
    const StraightImage& image = picture.atScale[scale];
    box.size = {std::max(box.size.width, cellsFor(image.width + rim, sheet.scales[scale])),
                std::max(box.size.height, cellsFor(image.height + rim, sheet.scales[scale]))};
  }
  return box;
}

void placeFrames(Sheet& sheet, const Limits& limits, WorkMeter& work) {
  for (PageLayout& layout : layoutsOf(sheet, pageRulesOf(sheet, limits), work)) {
    sheet.pages.push_back({std::move(layout)});
  }
  assignSpots(sheet);
  checkPagePixels(sheet, limits);
}

}  // namespace offstage::renderer
