#pragma once

#include <array>
#include <functional>
#include <span>

#include "protocol/model/path.hpp"
#include "renderer/text/color/colr_table.hpp"
#include "renderer/text/color/colr_variations.hpp"
#include "renderer/text/color/gradient.hpp"

namespace offstage::renderer {

// All that reading a colour glyph needs of its font.
struct ColrSource {
  ColrTable table;
  std::span<const int> coordinates;  // Of a variable font, in units of 1/16384.
  double unitsPerEm = 1000;
  std::function<protocol::Path(uint32_t glyph)> outline;  // In ems, with y down.
  Color foreground = kBlack;
  Affine slant;  // Acts on ems.
};

// The first byte of a paint. Each gradient and transform also has a variable form, which is the
// next number.
enum class PaintFormat : uint8_t {
  Layers = 1,
  Solid = 2,
  Linear = 4,
  Radial = 6,
  Sweep = 8,
  Glyph = 10,
  ColorGlyph = 11,
  Transform = 12,
  Translate = 14,
  Scale = 16,
  ScaleAround = 18,
  UniformScale = 20,
  UniformScaleAround = 22,
  Rotate = 24,
  RotateAround = 26,
  Skew = 28,
  SkewAround = 30,
  Composite = 32
};

// Reads the numbers in one glyph's paints, as the font's variations change them. It also counts
// the steps of all reading: paints may be shared, so the table's size does not bound those.
class ColrValues {
 public:
  static constexpr size_t kStepsPerPaint = 100;

  explicit ColrValues(const ColrSource& source)
      : source_(source), variations_(source.table.bytes(), source.coordinates) {}

  size_t steps() const { return steps_; }
  // Throws LimitExceeded.
  void spend(size_t steps);

  Color color(uint32_t paletteIndex, double alpha) const;
  Rect clipBox(TableBytes box);
  // Of a paint from Solid to Sweep.
  GlyphGradient gradient(TableBytes paint);
  // Of a paint from Transform to SkewAround.
  Affine transform(TableBytes paint);

 private:
  // Signed numbers in a row, which in a variable record are followed by the index of their deltas.
  template <size_t Count>
  std::array<double, Count> numbers(TableBytes fields, bool variable, size_t width = 2);
  double delta(TableBytes firstIndex, size_t field);
  GlyphGradient colorLine(TableBytes line, bool variable);
  // `Count` fractions, and after them a centre if the format has one.
  template <size_t Count, typename Make>
  Affine centred(TableBytes fields, bool hasCenter, bool variable, const Make& make);

  const ColrSource& source_;
  ColrVariations variations_;
  size_t steps_ = 0;
};

}  // namespace offstage::renderer
