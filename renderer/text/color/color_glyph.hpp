#pragma once

#include <memory>

#include "protocol/model/path.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/text/color/gradient.hpp"

namespace offstage::renderer {

// A glyph of the COLR table, or a part of one. Its space is in ems, with y down.
struct ColorGlyph {
  // The parts, one over another.
  struct Layers {};
  // The one part, inside an outline.
  struct Clipped {
    std::shared_ptr<const protocol::Path> outline;
    Affine toEms;
  };
  // Has no parts.
  struct Filled {
    GlyphGradient gradient;
    Affine toEms;
  };
  // The second part combined with the first.
  struct Composite {
    // The table's numbers. The rest, up to Last, are the other operators and blend modes.
    enum class Mode : uint8_t {
      Clear = 0,
      Source = 1,
      Backdrop = 2,
      SourceIn = 5,
      BackdropIn = 6,
      SourceOut = 7,
      BackdropOut = 8,
      SourceAtop = 9,
      BackdropAtop = 10,
      Last = 27
    };

    Mode mode = Mode::Clear;
  };

  std::variant<Layers, Clipped, Filled, Composite> kind;
  std::vector<ColorGlyph> parts;
  Rect bounds;  // Of all that it paints. Infinite for a fill.
};

// What painting costs, in WorkMeter units.
struct ColorGlyphWork {
  double total() const { return outlines + pixels; }
  // An upper bound for the whole glyph, drawn this many times as large.
  double scaledBy(double scale) const {
    return outlines * std::max(1.0, scale) + pixels * scale * scale;
  }

  double outlines = 0;
  double pixels = 0;
};

ColorGlyphWork workToPaint(const ColorGlyph& glyph, const Affine& toDevice,
                           const PixelRect& window);

// The pixels in `window`.
PremultipliedImage paintColorGlyph(const ColorGlyph& glyph, const Affine& toDevice,
                                   const PixelRect& window);

}  // namespace offstage::renderer
