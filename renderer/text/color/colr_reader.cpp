#include "renderer/text/color/colr_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "protocol/base/error.hpp"
#include "renderer/path/outline.hpp"
#include "renderer/path/segment.hpp"
#include "renderer/text/color/colr_variations.hpp"

namespace offstage::renderer {
namespace {

// Paints may be shared and may form cycles, so the table's size bounds neither.
constexpr int kDeepestPaint = 64;
constexpr size_t kMostReadingSteps = ColrVariations::kMostSteps;
constexpr size_t kStepsPerPaint = 100;
constexpr size_t kStepsPerStop = 20;
constexpr size_t kStepsPerOutline = 500;
constexpr size_t kStepsPerPoint = 10;

constexpr double kFurthestPaint = 64;          // In ems from the origin.
constexpr double kFraction = 1.0 / (1 << 14);  // The unit of an F2DOT14.
constexpr Rect kEverywhere{-Envelope::kInfinity, -Envelope::kInfinity, Envelope::kInfinity,
                           Envelope::kInfinity};

// The format after each of these from Solid to Sweep, and from Transform on, is its variable twin.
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

Rect compositeBounds(ColorGlyph::Composite::Mode mode, const Rect& backdrop, const Rect& source) {
  using enum ColorGlyph::Composite::Mode;
  if (mode == Clear) return {};
  if (mode == Source || mode == SourceOut || mode == BackdropAtop) return source;
  if (mode == Backdrop || mode == BackdropOut || mode == SourceAtop) return backdrop;
  if (mode == SourceIn || mode == BackdropIn) return source.intersected(backdrop);
  return source.united(backdrop);
}

void addPart(ColorGlyph& layers, ColorGlyph part) {
  layers.bounds = layers.bounds.united(part.bounds);
  layers.parts.push_back(std::move(part));
}

// Transforms are multiplied out on the way down: `toEms` maps the font units of a paint.
class ColrReader {
 public:
  explicit ColrReader(const ColrSource& source)
      : source_(source), variations_(source.table.bytes(), source.coordinates) {}

  size_t steps() const { return steps_; }

  ColorGlyph readGlyph(uint32_t glyph, const Affine& toEms, int depth) {
    const TableBytes root = source_.table.paintOf(glyph);
    if (root.empty()) return readPlainLayers(glyph, toEms);
    ColorGlyph content = readPaint(root, toEms, depth);
    const TableBytes box = source_.table.clipBoxOf(glyph);
    if (box.empty()) return content;
    const auto [left, bottom, right, top] = numbers<4>(box.from(1), box.number(0, 1) == 2);
    auto outline =
        std::make_shared<protocol::Path>(roundedRectPath({left, bottom, right, top}, {}));
    return clipped({std::move(outline), toEms}, std::move(content));
  }

 private:
  void spend(size_t steps) {
    steps_ += steps;
    if (steps_ < kMostReadingSteps) return;
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("a colour glyph has too many paints and points; the limit is {} paints",
                            kMostReadingSteps / kStepsPerPaint));
  }

  // Signed numbers in a row, which in a variable record are followed by the index of their deltas.
  template <size_t Count>
  std::array<double, Count> numbers(TableBytes fields, bool variable, size_t width = 2) {
    std::array<double, Count> values{};
    for (size_t i = 0; i < Count; ++i) {
      values[i] = fields.signedNumber(i * width, width);
      if (variable) values[i] += delta(fields.from(Count * width), i);
    }
    return values;
  }

  double delta(TableBytes firstIndex, size_t field) {
    constexpr uint32_t kNoDeltas = 0xFFFFFFFF;
    const uint32_t first = firstIndex.number(0, 4);
    const double change = first == kNoDeltas ? 0 : variations_.delta(first + field, steps_);
    spend(1);
    return change;
  }

  Color colorOf(uint32_t index, double alpha) const {
    return source_.table.color(index).value_or(source_.foreground).faded(std::clamp(alpha, 0., 1.));
  }

  ColorGlyph clipped(ColorGlyph::Clipped clip, ColorGlyph content) {
    spend(clip.outline->points.size());
    Envelope hull;
    for (const Vec2 point : clip.outline->points) hull.add(clip.toEms.apply(point));
    ColorGlyph glyph{std::move(clip), {}, hull.rect.intersected(content.bounds)};
    glyph.parts.push_back(std::move(content));
    return glyph;
  }

  ColorGlyph insideOutline(uint32_t glyph, const Affine& toEms, ColorGlyph content) {
    std::shared_ptr<const protocol::Path>& outline = outlines_[glyph];
    if (!outline) {
      outline = std::make_shared<const protocol::Path>(source_.outline(glyph));
      spend(kStepsPerOutline + kStepsPerPoint * outline->points.size());
    }
    const Affine toUnits = Affine::scaling(source_.unitsPerEm, -source_.unitsPerEm);
    return clipped({outline, toEms * toUnits}, std::move(content));
  }

  static ColorGlyph filled(GlyphGradient gradient, const Affine& toEms) {
    if (gradient.stops.empty()) return {};
    return {ColorGlyph::Filled{std::move(gradient), toEms}, {}, kEverywhere};
  }

  ColorGlyph readPlainLayers(uint32_t glyph, const Affine& toEms) {
    const auto [records, count] = source_.table.layersOf(glyph);
    ColorGlyph layers;
    for (size_t i = 0; i < count; ++i) {
      spend(2 * kStepsPerPaint);
      const Color color = colorOf(records.number(4 * i + 2, 2), 1);
      addPart(layers,
              insideOutline(records.number(4 * i, 2), toEms, filled({.stops = {{0, color}}}, {})));
    }
    return layers;
  }

  GlyphGradient readColorLine(TableBytes line, bool variable) {
    const uint32_t extend = line.number(0, 1);
    GlyphGradient gradient;
    if (extend <= 2) gradient.extend = static_cast<GlyphGradient::Extend>(extend);
    for (size_t i = 0; i < line.number(1, 2); ++i) {
      spend(kStepsPerStop);
      const TableBytes stop = line.from(3 + i * (variable ? 10 : 6));
      const double offset = stop.signedNumber(0, 2) + (variable ? delta(stop.from(6), 0) : 0);
      const double alpha = stop.signedNumber(4, 2) + (variable ? delta(stop.from(6), 1) : 0);
      gradient.stops.push_back({offset * kFraction, colorOf(stop.number(2, 2), alpha * kFraction)});
    }
    std::ranges::stable_sort(gradient.stops, {}, &GlyphGradient::Stop::offset);
    return gradient;
  }

  GlyphGradient readGradient(TableBytes paint, PaintFormat format, bool variable) {
    if (format == PaintFormat::Solid) {
      const double alpha = numbers<1>(paint.from(3), variable)[0] * kFraction;
      return {.stops = {{0, colorOf(paint.number(1, 2), alpha)}}};
    }
    GlyphGradient gradient = readColorLine(paint.follow(1, 3), variable);
    const TableBytes fields = paint.from(4);
    if (format == PaintFormat::Sweep) {
      const auto [x, y, from, to] = numbers<4>(fields, variable);
      gradient.shape =
          GlyphGradient::Sweep{{x, y}, (from * kFraction + 1) * 180, (to * kFraction + 1) * 180};
      return gradient;
    }
    const auto v = numbers<6>(fields, variable);
    if (format == PaintFormat::Linear) {
      gradient.shape = GlyphGradient::Linear{{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
      return gradient;
    }
    // Radii are the only unsigned numbers.
    const auto radius = [&](size_t i) { return v[i] + (fields.number(2 * i, 1) >> 7) * 65536; };
    gradient.shape = GlyphGradient::Radial{{v[0], v[1]}, radius(2), {v[3], v[4]}, radius(5)};
    return gradient;
  }

  // `Count` fractions, and after them a centre if the format has one.
  template <size_t Count, typename Make>
  Affine readCentred(TableBytes fields, bool hasCenter, bool variable, const Make& make) {
    std::array<double, Count + 2> v{};
    if (hasCenter) {
      v = numbers<Count + 2>(fields, variable);
    } else {
      std::ranges::copy(numbers<Count>(fields, variable), v.begin());
    }
    const Vec2 center{v[Count], v[Count + 1]};
    return Affine::translation(center) * make(v[0] * kFraction, v[Count - 1] * kFraction) *
           Affine::translation(center * -1);
  }

  Affine readTransform(TableBytes fields, PaintFormat format, TableBytes matrix, bool variable) {
    using enum PaintFormat;
    if (format == Transform) {
      const auto m = numbers<6>(matrix, variable, 4);
      constexpr double kOne = 1 << 16;
      return {m[0] / kOne, m[1] / kOne, m[2] / kOne, m[3] / kOne, m[4] / kOne, m[5] / kOne};
    }
    if (format == Translate) {
      const auto [x, y] = numbers<2>(fields, variable);
      return Affine::translation({x, y});
    }
    if (format <= ScaleAround) {
      return readCentred<2>(fields, format == ScaleAround, variable, Affine::scaling);
    }
    if (format <= UniformScaleAround) {
      return readCentred<1>(fields, format == UniformScaleAround, variable, Affine::scaling);
    }
    if (format <= RotateAround) {
      return readCentred<1>(fields, format == RotateAround, variable,
                            [](double turn, double) { return Affine::rotation(turn * 180); });
    }
    return readCentred<2>(fields, format == SkewAround, variable, [](double x, double y) {
      return Affine{1, std::tan(radians(y * 180)), -std::tan(radians(x * 180)), 1};
    });
  }

  ColorGlyph readComposite(TableBytes paint, const Affine& toEms, int depth) {
    using Mode = ColorGlyph::Composite::Mode;
    auto mode = static_cast<Mode>(paint.number(4, 1));
    if (mode > Mode::Last) mode = Mode::Clear;  // As the specification says.
    ColorGlyph glyph{ColorGlyph::Composite{mode}};
    for (const size_t offset : {5, 1}) {
      glyph.parts.push_back(readPaint(paint.follow(offset, 3), toEms, depth));
    }
    glyph.bounds = compositeBounds(mode, glyph.parts.front().bounds, glyph.parts.back().bounds);
    return glyph;
  }

  ColorGlyph readPaint(TableBytes paint, const Affine& toEms, int depth) {
    if (++depth > kDeepestPaint) throw DamagedTable{};
    spend(kStepsPerPaint);
    const uint32_t number = paint.number(0, 1);
    auto format = static_cast<PaintFormat>(number);
    if (number == 0 || format > PaintFormat::Composite) throw DamagedTable{};
    if (format == PaintFormat::Layers) {
      ColorGlyph layers;
      for (uint64_t i = 0; i < paint.number(1, 1); ++i) {
        addPart(layers, readPaint(source_.table.layer(paint.number(2, 4) + i), toEms, depth));
      }
      return layers;
    }
    if (format == PaintFormat::Glyph) {
      return insideOutline(paint.number(4, 2), toEms, readPaint(paint.follow(1, 3), toEms, depth));
    }
    if (format == PaintFormat::ColorGlyph) return readGlyph(paint.number(1, 2), toEms, depth);
    if (format == PaintFormat::Composite) return readComposite(paint, toEms, depth);

    const bool variable = number % 2 == 1;
    format = static_cast<PaintFormat>(number - number % 2);
    if (format <= PaintFormat::Sweep) return filled(readGradient(paint, format, variable), toEms);
    const TableBytes matrix = format == PaintFormat::Transform ? paint.follow(4, 3) : TableBytes();
    return readPaint(paint.follow(1, 3),
                     toEms * readTransform(paint.from(4), format, matrix, variable), depth);
  }

  const ColrSource& source_;
  ColrVariations variations_;
  std::map<uint32_t, std::shared_ptr<const protocol::Path>> outlines_;
  size_t steps_ = 0;
};

}  // namespace

ReadColorGlyph readColorGlyph(const ColrSource& source, uint32_t glyph) {
  ColrReader reader(source);
  const double unit = 1 / source.unitsPerEm;
  ColorGlyph result = reader.readGlyph(glyph, source.slant * Affine::scaling(unit, -unit), 0);
  // The specification has a glyph without bounds draw nothing.
  if (result.bounds.empty() || !std::isfinite(result.bounds.area())) result = {};
  result.bounds = result.bounds.intersected(Rect{}.inflated(kFurthestPaint));
  return {std::move(result), static_cast<double>(reader.steps())};
}

}  // namespace offstage::renderer
