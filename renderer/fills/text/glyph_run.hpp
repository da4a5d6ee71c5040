#pragma once

#include <unordered_map>

#include "renderer/record/paint_context.hpp"
#include "renderer/text/fonts/faces/glyph.hpp"

namespace offstage::renderer {

// No glyph reaches further from its origin than this many times its size.
constexpr double kGlyphReach = 12;
// Between larger glyphs, the empty pixels cost more than the quads.
constexpr double kLargestJoinedGlyph = 24;
// Larger glyphs are rarely repeated, and are rasterised only where the clip shows them.
constexpr double kLargestCachedGlyph = 256;

// Glyphs that pile up on each other show little for their work. It counts this many times, so that
// too high a pile is refused early.
constexpr double kPileSurcharge = 8;
constexpr std::string_view kPilingGlyphs = "drawing glyphs that lie on top of each other";

inline double workToReadOutline(const PlacedGlyph& glyph) { return 50.0 * glyph.points; }

// Rounds a position to the steps at which glyphs are rasterised, and removes its whole pixels.
int takeWholePixels(double& position);

// Collects glyphs of one material, and fills neighbouring small ones as a single mask: on llvmpipe
// a quad costs more than the pixels of a small glyph do.
class GlyphRun {
 public:
  GlyphRun(PaintContext& context, const Material& material, const Clip& clip)
      : context_(context), material_(material), clip_(clip) {}

  // From now on glyphs of any size are joined, if their material is opaque.
  void expectPile() { piled_ = true; }
  // `toDevice` has the glyph's origin as its translation, and is otherwise the same in each call.
  // `pixels` is the glyph's size on the device.
  void add(const PlacedGlyph& glyph, const protocol::Pen* pen, Affine toDevice, double pixels);
  // Must be called before the material changes, or anything else is painted.
  void flush();

 private:
  struct Position {
    Digest mask;
    int x;  // From the run's first glyph.
    int y;
  };

  // That of the latest glyph, and its number among the frame's JoinableGlyphs.
  struct Style {
    const Face* face = nullptr;
    double size = 0;
    const protocol::Pen* pen = nullptr;
    uint32_t number = 0;
  };

  JoinableGlyph& entryFor(const PlacedGlyph& glyph, const protocol::Pen* pen,
                          const Affine& toPixel);
  void join(const JoinableGlyph& glyph, int x, int y);
  double workToRasterize(const PlacedGlyph& glyph, const protocol::Pen* pen, const Affine& toPixel,
                         double pixels);
  bool reaches(int x, int y) const;
  CoverageMask joinedMask() const;

  PaintContext& context_;
  const Material& material_;
  const Clip& clip_;
  bool piled_ = false;
  Style style_;
  int x_ = 0;
  int y_ = 0;
  std::vector<const CoverageMask*> glyphs_;
  std::vector<Position> places_;
  PixelRect bounds_;      // From the first glyph.
  uint64_t subject_ = 0;  // Stands for the glyphs in their order, but not for their places.
  std::unordered_map<Digest, double, Digest::Hash> estimates_;
};

}  // namespace offstage::renderer
