#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/formats/writers.hpp"

namespace offstage::renderer {
namespace {

// Offsets and origins count from the bottom left.
void appendRegion(std::string& text, std::string_view name, const FrameView& view) {
  const auto [width, height] = view.source;
  appendText(text, "{}\n  bounds: {}, {}, {}, {}\n", name, view.x, view.y, view.kept.width(),
             view.kept.height());
  if (view.trimmed()) {
    appendText(text, "  offsets: {}, {}, {}, {}\n", view.kept.left, height - view.kept.bottom,
               width, height);
  }
  if (view.frame.spot.turned) text += "  rotate: true\n";
  if (const std::optional<PixelRect>& center = view.center) {
    appendText(text, "  split: {}, {}, {}, {}\n", center->left, width - center->right, center->top,
               height - center->bottom);
  }
  if (const std::optional<Vec2>& pivot = view.frame.pivot) {
    appendText(text, "  origin: {}, {}\n", std::lround(pivot->x * width),
               std::lround((1 - pivot->y) * height));
  }
}

// libGDX's animations are regions of one name with an index. Each frame keeps its own name too.
void appendIndexedRegions(std::string& text, const SheetView& view, size_t page) {
  const Sheet& sheet = view.sheet;
  for (const SheetAnimation& animation : sheet.animations) {
    if (animation.page.value_or(page) != page) continue;
    const bool taken = sheet.findFrame(animation.name).has_value();
    for (size_t step = 0; !taken && step < animation.frames.size(); ++step) {
      if (sheet.frames[animation.frames[step]].page != page) continue;
      appendRegion(text, animation.name, view.frame(animation.frames[step]));
      appendText(text, "  index: {}\n", animation.numbers[step]);
      if (animation.isListed)
        appendText(text, "  duration: {}\n", std::lround(animation.msOfStep(step)));
    }
  }
}

}  // namespace

void checkGdxName(std::string_view name) {
  if (name.find(':') == name.npos && !name.starts_with(' ') && !name.ends_with(' ')) return;
  throw Error(ErrorCode::InvalidValue,
              fmt::format("a libGDX atlas cannot hold the name {}: it must have no colon, and no "
                          "space at either end",
                          quote(name)));
}

std::string writeGdxAtlas(const SheetView& view) {
  std::string text;
  for (size_t page = 0; page < view.sheet.pages.size(); ++page) {
    appendText(text, "{}{}\nsize: {}, {}\nformat: RGBA8888\nfilter: Linear, Linear\nrepeat: none\n",
               page > 0 ? "\n" : "", view.imageFile(page), view.pageSize(page).width,
               view.pageSize(page).height);
    if (view.factor() != 1) appendText(text, "scale: {}\n", view.factor());
    text += "app: offstage\n";  // libGDX and Spine skip a page's unknown fields.
    for (const size_t index : view.sheet.pages[page].frames) {
      appendRegion(text, view.sheet.frames[index].name, view.frame(index));
    }
    appendIndexedRegions(text, view, page);
  }
  return text;
}

}  // namespace offstage::renderer
