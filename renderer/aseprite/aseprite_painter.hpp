#pragma once

#include <string>

#include "renderer/aseprite/aseprite_file.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Flattens the visible layers of one frame after another, as Aseprite does when it exports them.
class AsepritePainter {
 public:
  AsepritePainter(const AsepriteFile& file, const Limits& limits, WorkMeter& work)
      : file_(file), limits_(limits), work_(work) {}

  // In sRGB. Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
  StraightImage nextFrame();

 private:
  // The layers from `first` up to `end`, on a canvas of their own.
  StraightImage paintLayers(size_t first, size_t end);
  std::vector<size_t> paintingOrder(size_t first, size_t end) const;
  void paintGroup(size_t index, StraightImage& canvas);
  void paintCel(const AsepriteCel& cel, const AsepriteLayer& layer, StraightImage& canvas);
  void paintTiles(const AsepriteCel& cel, const AsepriteLayer& layer, StraightImage& canvas);
  // `colorAt(x, y)` gives the pixels of `area`.
  template <typename ColorAt>
  void paintArea(const PixelRect& area, LayerBlend blend, int opacity, StraightImage& canvas,
                 const ColorAt& colorAt);
  AsepriteColor colorOf(std::string_view pixels, size_t index, const AsepriteLayer& layer) const;
  std::string unpack(std::string_view data, bool compressed, double pixels, int pixelBytes);
  const std::string& tilePixels(uint32_t id);
  void checkHeld(double moreBytes) const;

  const AsepriteFile& file_;
  const Limits& limits_;
  WorkMeter& work_;
  size_t frame_ = 0;
  std::array<AsepriteColor, 256> palette_{};
  std::map<uint32_t, std::string> tilePixels_;  // By tileset.
  double heldBytes_ = 0;  // Of `tilePixels_`, and of the canvases of open groups.
};

}  // namespace offstage::renderer
