#include "renderer/text/color/color_glyph.hpp"

#include <array>
#include <bit>

#include "renderer/path/rasterizer.hpp"
#include "renderer/support/cairo.hpp"

namespace offstage::renderer {
namespace {

// Each level of composites holds two layers, so a large glyph is painted in tiles.
constexpr int kColorTileSide = 512;

// Costs in WorkMeter units, for a part or for one of its pixels.
constexpr double kColorPartCost = 100;
constexpr double kCompositeCallCost = 1000;
constexpr double kSolidPixelCost = 1;
constexpr double kGradientPixelCost = 12;
constexpr double kCompositePixelCost = 12;

// Premultiplied pixels in cairo's order, with alpha in the top byte.
struct ColorLayer {
  explicit ColorLayer(const PixelRect& area) : window(area), pixels(sizeOf(area).area()) {}

  uint32_t* at(int x, int y) {
    return &pixels[static_cast<size_t>(y - window.top) * window.width() + (x - window.left)];
  }

  PixelRect window;
  std::vector<uint32_t> pixels;
};

// Where a part may paint: a window, and within it a coverage unless that is full.
struct ColorClip {
  ColorClip within(const PixelRect& part) const { return {part, mask, maskWindow}; }
  uint32_t coverageAt(int x, int y) const {
    return mask == nullptr ? 255 : *mask->at(x - maskWindow.left, y - maskWindow.top);
  }

  PixelRect window;
  const Mask* mask = nullptr;
  PixelRect maskWindow;
};

// Multiplies each of the four bytes by `factor` / 255.
uint32_t scaledPixel(uint32_t pixel, uint32_t factor) {
  constexpr uint32_t kEvenBytes = 0x00FF00FF;
  const auto scalePair = [&](uint32_t pair) {
    const uint32_t product = (pair & kEvenBytes) * factor + 0x00800080;
    return (product + (product >> 8 & kEvenBytes)) >> 8 & kEvenBytes;
  };
  return scalePair(pixel) | scalePair(pixel >> 8) << 8;
}

uint32_t packedPixel(const Color& color) {
  const auto byte = [&](float value) {
    return static_cast<uint32_t>(std::rint(std::clamp(value, 0.0F, 1.0F) * color.a * 255));
  };
  return byte(1) << 24 | byte(color.r) << 16 | byte(color.g) << 8 | byte(color.b);
}

template <typename PixelAt>
void blendThrough(const ColorClip& clip, ColorLayer& target, const PixelAt& pixelAt) {
  OFFSTAGE_ASSERT(target.window.contains(clip.window));
  for (int y = clip.window.top; y < clip.window.bottom; ++y) {
    uint32_t* below = target.at(clip.window.left, y);
    for (int x = clip.window.left; x < clip.window.right; ++x, ++below) {
      const uint32_t coverage = clip.coverageAt(x, y);
      if (coverage == 0) continue;
      const uint32_t above = scaledPixel(pixelAt(x, y), coverage);
      *below = above + scaledPixel(*below, 255 - (above >> 24));
    }
  }
}

void combineLayers(ColorLayer& backdrop, ColorLayer& source, ColorGlyph::Composite::Mode mode) {
  // In the table's order.
  static constexpr std::array kOperators{CAIRO_OPERATOR_CLEAR,      CAIRO_OPERATOR_SOURCE,
                                         CAIRO_OPERATOR_DEST,       CAIRO_OPERATOR_OVER,
                                         CAIRO_OPERATOR_DEST_OVER,  CAIRO_OPERATOR_IN,
                                         CAIRO_OPERATOR_DEST_IN,    CAIRO_OPERATOR_OUT,
                                         CAIRO_OPERATOR_DEST_OUT,   CAIRO_OPERATOR_ATOP,
                                         CAIRO_OPERATOR_DEST_ATOP,  CAIRO_OPERATOR_XOR,
                                         CAIRO_OPERATOR_ADD,        CAIRO_OPERATOR_SCREEN,
                                         CAIRO_OPERATOR_OVERLAY,    CAIRO_OPERATOR_DARKEN,
                                         CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE,
                                         CAIRO_OPERATOR_COLOR_BURN, CAIRO_OPERATOR_HARD_LIGHT,
                                         CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE,
                                         CAIRO_OPERATOR_EXCLUSION,  CAIRO_OPERATOR_MULTIPLY,
                                         CAIRO_OPERATOR_HSL_HUE,    CAIRO_OPERATOR_HSL_SATURATION,
                                         CAIRO_OPERATOR_HSL_COLOR,  CAIRO_OPERATOR_HSL_LUMINOSITY};
  static_assert(kOperators.size() == 1 + static_cast<size_t>(ColorGlyph::Composite::Mode::Last));
  const auto surfaceOf = [](ColorLayer& layer) {
    return cairoSurfaceOver(reinterpret_cast<uint8_t*>(layer.pixels.data()), sizeOf(layer.window));
  };
  const CairoSurface below = surfaceOf(backdrop);
  const CairoSurface above = surfaceOf(source);
  const CairoContext context = cairoContextOn(below);
  const Libcairo& cairo = libcairo();
  cairo.setOperator(context.get(), kOperators.at(static_cast<size_t>(mode)));
  cairo.setSourceSurface(context.get(), above.get(), 0, 0);
  cairo.paint(context.get());
  if (cairo.status(context.get()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
}

PixelRect shownPart(const ColorGlyph& glyph, const Affine& toDevice, const PixelRect& window) {
  if (glyph.bounds.empty()) return {};
  if (std::isinf(glyph.bounds.area())) return window;
  return roundOut(toDevice.boundsOf(glyph.bounds)).intersected(window);
}

void paintFill(const ColorGlyph::Filled& fill, const Affine& toDevice, const ColorClip& clip,
               ColorLayer& target) {
  if (std::holds_alternative<GlyphGradient::Solid>(fill.gradient.shape)) {
    const uint32_t pixel = packedPixel(fill.gradient.stops.front().color);
    return blendThrough(clip, target, [&](int, int) { return pixel; });
  }
  const Affine placed = toDevice * fill.toEms;
  if (!placed.invertible()) return;
  const Affine toGradient = placed.inverse();
  blendThrough(clip, target, [&](int x, int y) {
    return packedPixel(fill.gradient.colorAt(toGradient.apply({x + 0.5, y + 0.5})));
  });
}

Mask maskOfClip(const ColorGlyph::Clipped& clipped, const Affine& toDevice,
                const ColorClip& outer) {
  const PixelRect& window = outer.window;
  Mask mask = rasterize({*clipped.outline, toDevice * clipped.toEms}, window);
  for (int y = 0; y < mask.height && outer.mask != nullptr; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      uint8_t& coverage = *mask.at(x, y);
      coverage = (coverage * outer.coverageAt(window.left + x, window.top + y) + 127) / 255;
    }
  }
  return mask;
}

void paintPart(const ColorGlyph& glyph, const Affine& toDevice, const ColorClip& outer,
               ColorLayer& target) {
  const PixelRect window = shownPart(glyph, toDevice, outer.window);
  if (window.empty()) return;
  const ColorClip clip = outer.within(window);
  if (const auto* fill = std::get_if<ColorGlyph::Filled>(&glyph.kind)) {
    paintFill(*fill, toDevice, clip, target);
  } else if (const auto* clipped = std::get_if<ColorGlyph::Clipped>(&glyph.kind)) {
    const Mask mask = maskOfClip(*clipped, toDevice, clip);
    paintPart(glyph.parts.front(), toDevice, {window, &mask, window}, target);
  } else if (const auto* composite = std::get_if<ColorGlyph::Composite>(&glyph.kind)) {
    ColorLayer backdrop(window);
    paintPart(glyph.parts.front(), toDevice, {window}, backdrop);
    ColorLayer source(window);
    paintPart(glyph.parts.back(), toDevice, {window}, source);
    combineLayers(backdrop, source, composite->mode);
    blendThrough(clip, target, [&](int x, int y) { return *backdrop.at(x, y); });
  } else {
    for (const ColorGlyph& part : glyph.parts) paintPart(part, toDevice, clip, target);
  }
}

void addPartWork(const ColorGlyph& glyph, const Affine& toDevice, const PixelRect& outer,
                 ColorGlyphWork& work) {
  const PixelRect window = shownPart(glyph, toDevice, outer);
  const double tiles = std::ceil(outer.width() / (1.0 * kColorTileSide)) *
                       std::ceil(outer.height() / (1.0 * kColorTileSide));
  work.outlines += kColorPartCost * tiles;
  if (window.empty()) return;
  if (const auto* fill = std::get_if<ColorGlyph::Filled>(&glyph.kind)) {
    const bool solid = std::holds_alternative<GlyphGradient::Solid>(fill->gradient.shape);
    const auto search = static_cast<double>(std::bit_width(fill->gradient.stops.size()));
    work.pixels += window.area() * (solid ? kSolidPixelCost : kGradientPixelCost + search);
  } else if (const auto* clipped = std::get_if<ColorGlyph::Clipped>(&glyph.kind)) {
    // Every tile of a row has to follow the edges to its left.
    work.outlines +=
        rasterWork({*clipped->outline, toDevice * clipped->toEms}, window) * std::sqrt(tiles);
    work.pixels += window.area() * kSolidPixelCost;
  } else if (std::holds_alternative<ColorGlyph::Composite>(glyph.kind)) {
    work.outlines += kCompositeCallCost * tiles;
    work.pixels += window.area() * kCompositePixelCost;
  }
  for (const ColorGlyph& part : glyph.parts) addPartWork(part, toDevice, window, work);
}

}  // namespace

ColorGlyphWork workToPaint(const ColorGlyph& glyph, const Affine& toDevice,
                           const PixelRect& window) {
  ColorGlyphWork work{.pixels = window.area() * kSolidPixelCost};
  addPartWork(glyph, toDevice, window, work);
  return work;
}

PremultipliedImage paintColorGlyph(const ColorGlyph& glyph, const Affine& toDevice,
                                   const PixelRect& window) {
  PremultipliedImage image(sizeOf(window));
  for (int top = window.top; top < window.bottom; top += kColorTileSide) {
    for (int left = window.left; left < window.right; left += kColorTileSide) {
      ColorLayer tile(
          PixelRect::fromSize(left, top, kColorTileSide, kColorTileSide).intersected(window));
      paintPart(glyph, toDevice, {tile.window}, tile);
      for (int y = top; y < tile.window.bottom; ++y) {
        uint8_t* out = image.at(left - window.left, y - window.top);
        for (int x = left; x < tile.window.right; ++x) {
          for (const int shift : {16, 8, 0, 24}) *out++ = *tile.at(x, y) >> shift;
        }
      }
    }
  }
  return image;
}

}  // namespace offstage::renderer
