#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

// A frame at one scale, in pixels.
struct FrameView {
  bool trimmed() const { return sizeOf(kept) != source; }

  const SheetFrame& frame;
  int x = 0;  // Its top left on the page.
  int y = 0;
  PixelRect kept;  // Upright, within `source`.
  PixelSize source;
  std::optional<PixelRect> center;  // What a nine-slice stretches.
};

struct NamedFrame {
  std::string name;
  size_t frame = 0;
};

// A sheet at one scale, as one format sees it.
struct SheetView {
  FrameView frame(size_t index) const;
  double factor() const { return sheet.scales[scale].factor; }
  PixelSize pageSize(size_t page) const { return sheet.pageSize(page, scale); }
  std::string imageFile(size_t page) const { return pageImageFor(sheet, format, page, scale).file; }
  std::optional<std::string> normalMapFile(size_t page) const;
  std::string atlasFile(size_t page) const;
  // For a format whose animations are only numbered names: the page's frames, and then the steps of
  // each animation that their names do not spell out.
  std::vector<NamedFrame> framesAndSteps(size_t page) const;

  const Sheet& sheet;
  protocol::AtlasFormat format;
  size_t scale = 0;
};

}  // namespace offstage::renderer
