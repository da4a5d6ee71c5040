#pragma once

#include "renderer/record/paint_context.hpp"
#include "renderer/text/glyph.hpp"

namespace offstage::renderer {

// Collects glyphs of one material, and fills neighbouring small ones as a single mask: on llvmpipe
// a quad costs more than the pixels of a small glyph do.
class GlyphRun {
 public:
  GlyphRun(PaintContext& context, const Material& material, const Clip& clip)
      : context_(context), material_(material), clip_(clip) {}

  // `toDevice` has the glyph's origin as its translation. `pixels` is its size on the device.
  void add(const PlacedGlyph& glyph, const protocol::Pen* pen, Affine toDevice, double pixels);
  // Must be called before the material changes, or anything else is painted.
  void flush();

 private:
  struct Position {
    Digest mask;
    int64_t x;  // From the run's first glyph.
  };

  CoverageMask joinedMask() const;

  PaintContext& context_;
  const Material& material_;
  const Clip& clip_;
  int x_ = 0;
  int y_ = 0;
  std::vector<const CoverageMask*> glyphs_;
  std::vector<Position> places_;
};

// No glyph reaches further from its origin than this many times its size.
constexpr double kGlyphReach = 12;

}  // namespace offstage::renderer
