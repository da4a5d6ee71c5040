#include "renderer/text/color/colr_reader.hpp"

#include <map>

#include "renderer/path/outline.hpp"
#include "renderer/path/segment.hpp"

namespace offstage::renderer {
namespace {

// Paints may form cycles, so the table's size does not bound their depth.
constexpr int kDeepestPaint = 64;
constexpr size_t kStepsPerOutline = 500;
constexpr size_t kStepsPerPoint = 10;

constexpr double kFurthestPaint = 64;  // In ems from the origin.
constexpr Rect kEverywhere{-Envelope::kInfinity, -Envelope::kInfinity, Envelope::kInfinity,
                           Envelope::kInfinity};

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

// Follows the paints of a glyph. Transforms are multiplied out on the way down: `toEms` maps the
// font units of a paint.
class ColrReader {
 public:
  explicit ColrReader(const ColrSource& source) : source_(source), values_(source) {}

  size_t steps() const { return values_.steps(); }

  ColorGlyph readGlyph(uint32_t glyph, const Affine& toEms, int depth) {
    const TableBytes root = source_.table.paintOf(glyph);
    if (root.empty()) return readPlainLayers(glyph, toEms);
    ColorGlyph content = readPaint(root, toEms, depth);
    const TableBytes box = source_.table.clipBoxOf(glyph);
    if (box.empty()) return content;
    auto outline = std::make_shared<protocol::Path>(roundedRectPath(values_.clipBox(box), {}));
    return clipped({std::move(outline), toEms}, std::move(content));
  }

 private:
  ColorGlyph clipped(ColorGlyph::Clipped clip, ColorGlyph content) {
    values_.spend(clip.outline->points.size());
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
      values_.spend(kStepsPerOutline + kStepsPerPoint * outline->points.size());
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
      values_.spend(2 * ColrValues::kStepsPerPaint);
      const Color color = values_.color(records.number(4 * i + 2, 2), 1);
      addPart(layers,
              insideOutline(records.number(4 * i, 2), toEms, filled({.stops = {{0, color}}}, {})));
    }
    return layers;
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
    values_.spend(ColrValues::kStepsPerPaint);
    const uint32_t number = paint.number(0, 1);
    const auto format = static_cast<PaintFormat>(number);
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
    if (format < PaintFormat::Glyph) return filled(values_.gradient(paint), toEms);
    return readPaint(paint.follow(1, 3), toEms * values_.transform(paint), depth);
  }

  const ColrSource& source_;
  ColrValues values_;
  std::map<uint32_t, std::shared_ptr<const protocol::Path>> outlines_;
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
