#include "renderer/text/fonts/faces/open_type_glyphs.hpp"

#include <fmt/core.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "renderer/text/fonts/faces/glyph_slot.hpp"

namespace offstage::renderer {
namespace {

constexpr int kColorPixelsPerEm = 256;
constexpr double kMaxPictureSide = 2048;

// In WorkMeter units. The charge for each character of text covers an ordinary glyph.
constexpr double kWorkPerOutlinePoint = 20;
constexpr double kOrdinaryReadingWork = 20'000;

// The amounts that browsers use.
constexpr FT_Pos kEmboldening = kOutlineUnitsPerEm / 32;
constexpr double kSkew = 0.25;

Rect controlBox(const protocol::Path& path) {
  if (path.points.empty()) return {};
  const auto [left, right] = std::ranges::minmax(path.points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(path.points, {}, &Vec2::y);
  return {left.x, top.y, right.x, bottom.y};
}

int largestStrike(const FT_FaceRec& glyphs) {
  const std::span strikes(glyphs.available_sizes, glyphs.num_fixed_sizes);
  return std::ranges::max_element(strikes, {}, &FT_Bitmap_Size::y_ppem) - strikes.begin();
}

// The texels of a colour glyph's picture.
struct PictureGrid {
  explicit PictureGrid(const Rect& bounds)
      : pixelsPerEm(std::min<double>(kColorPixelsPerEm,
                                     kMaxPictureSide / std::max(bounds.width(), bounds.height()))),
        frame(roundIn(atFontSize(bounds, pixelsPerEm).inflated(1 + 1e-6))) {}

  Affine fromEms() const { return Affine::scaling(pixelsPerEm, pixelsPerEm); }

  double pixelsPerEm;
  PixelRect frame;
};

[[noreturn]] void refuseGlyph(const Font& font, uint32_t glyph) {
  throw Error(ErrorCode::InvalidAsset,
              fmt::format("glyph {} of the font {} is damaged", glyph, quote(font.family)));
}

template <typename Read>
auto readingColorTable(const Font& font, uint32_t glyph, const Read& read) {
  try {
    return read();
  } catch (const DamagedTable&) {
    refuseGlyph(font, glyph);
  }
}

}  // namespace

OpenTypeGlyphs::OpenTypeGlyphs(const Font& font, const FaceVariation& variation,
                               std::span<const int> normalized)
    : font_(font), embolden_(variation.embolden), skew_(variation.skew), normalized_(normalized) {
  for (const float value : designCoordinatesOf(font, variation)) {
    design_.push_back(std::lround(value * 65536.0));
  }
}

size_t OpenTypeGlyphs::byteSize() const {
  constexpr size_t kBytesPerGlyph = sizeof(Measure) + 40;  // With its node and its bucket.
  return kBytesPerGlyph * font_.glyphs->num_glyphs;
}

FT_GlyphSlot OpenTypeGlyphs::load(uint32_t glyph, FT_Int32 flags) const {
  FT_Face glyphs = font_.glyphs.get();
  if (!design_.empty()) {
    FT_Set_Var_Design_Coordinates(glyphs, design_.size(), design_.data());
  }
  if (FT_IS_SCALABLE(glyphs)) {
    FT_Set_Pixel_Sizes(glyphs, 0, kOutlinePixelsPerEm);
    flags |= FT_LOAD_NO_BITMAP;
  } else {
    FT_Select_Size(glyphs, largestStrike(*glyphs));
  }
  return FT_Load_Glyph(glyphs, glyph, flags | FT_LOAD_NO_HINTING) == 0 ? glyphs->glyph : nullptr;
}

bool OpenTypeGlyphs::isPicture(uint32_t glyph) const {
  return font_.isColor() && (!FT_IS_SCALABLE(font_.glyphs) || readingColorTable(font_, glyph, [&] {
           return font_.colr.has(glyph);
         }));
}

protocol::Path OpenTypeGlyphs::outline(uint32_t glyph) const {
  FT_GlyphSlot slot = load(glyph, FT_LOAD_DEFAULT);
  if (slot == nullptr) refuseGlyph(font_, glyph);
  if (embolden_) {
    // FreeType grows an outline up and to the right; browsers grow it evenly.
    FT_Outline_Embolden(&slot->outline, kEmboldening);
    FT_Outline_Translate(&slot->outline, -kEmboldening / 2, -kEmboldening / 2);
  }
  protocol::Path path = toPath(slot->outline);
  if (skew_) {
    for (Vec2& point : path.points) point.x -= kSkew * point.y;
  }
  return path;
}

ReadColorGlyph OpenTypeGlyphs::colorGlyph(uint32_t glyph, const Color& foreground) const {
  const auto plainOutline = [&](uint32_t part) {
    FT_GlyphSlot slot = load(part, FT_LOAD_DEFAULT);
    if (slot == nullptr) refuseGlyph(font_, glyph);
    return toPath(slot->outline);
  };
  const double unitsPerEm = hb_face_get_upem(font_.tables.get());
  const Affine slant{1, 0, skew_ ? -kSkew : 0, 1};
  return readingColorTable(font_, glyph, [&] {
    return readColorGlyph({font_.colr, normalized_, unitsPerEm, plainOutline, foreground, slant},
                          glyph);
  });
}

GlyphPicture OpenTypeGlyphs::bitmapPicture(uint32_t glyph) const {
  const Rect bounds = ink(glyph).bounds;
  const FT_FaceRec& glyphs = *font_.glyphs;
  const double pixelsPerEm =
      std::max(1.0, std::round(glyphs.available_sizes[largestStrike(glyphs)].y_ppem / 64.0));
  if (std::max(bounds.width(), bounds.height()) * pixelsPerEm > kMaxPictureSide) {
    refuseGlyph(font_, glyph);
  }
  const PixelRect frame = roundIn(atFontSize(bounds, pixelsPerEm).inflated(1e-6));
  const auto read = [this, glyph, frame] {
    FT_GlyphSlot slot = load(glyph, FT_LOAD_COLOR | FT_LOAD_RENDER);
    if (slot == nullptr || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) refuseGlyph(font_, glyph);
    return fromBgra(*slot, frame);
  };
  return {GlyphPicture::Kind::Emoji, atFontSize(toRect(frame), 1 / pixelsPerEm), sizeOf(frame),
          read};
}

GlyphPicture OpenTypeGlyphs::picture(uint32_t glyph, const Color& foreground) const {
  const Measure& known = measured(glyph);
  if (known.ink.bounds.empty()) return {};
  if (!FT_IS_SCALABLE(font_.glyphs)) return bitmapPicture(glyph);
  const PictureGrid grid(known.ink.bounds);
  const auto paints = [this, glyph, foreground] { return colorGlyph(glyph, foreground).glyph; };
  const bool layered = font_.colr.paintOf(glyph).empty();
  return {layered ? GlyphPicture::Kind::Layered : GlyphPicture::Kind::Painted,
          atFontSize(toRect(grid.frame), 1 / grid.pixelsPerEm),
          sizeOf(grid.frame),
          [paints, grid] { return paintColorGlyph(paints(), grid.fromEms(), grid.frame); },
          paints,
          known.paintingWork};
}

OpenTypeGlyphs::Measure OpenTypeGlyphs::measure(uint32_t glyph) const {
  Measure result;
  if (!FT_IS_SCALABLE(font_.glyphs)) {
    // A set of bitmap glyphs has no entry for a glyph such as the space.
    FT_GlyphSlot slot = load(glyph, FT_LOAD_COLOR | FT_LOAD_BITMAP_METRICS_ONLY);
    if (slot != nullptr) result.ink.bounds = bitmapBox(*slot);
  } else if (isPicture(glyph)) {
    const auto [paints, work] = colorGlyph(glyph, kBlack);
    result.ink.readingWork = 3 * work;
    if (paints.bounds.empty()) return result;
    result.ink.bounds = paints.bounds;
    const PictureGrid grid(paints.bounds);
    result.paintingWork = workToPaint(paints, grid.fromEms(), grid.frame);
    result.paintingWork.outlines += work;
  } else {
    const protocol::Path path = outline(glyph);
    const double work = kWorkPerOutlinePoint * path.points.size();
    result.ink = {.bounds = controlBox(path),
                  .points = static_cast<uint32_t>(path.points.size()),
                  .readingWork = work > kOrdinaryReadingWork ? work : 0};
  }
  if (result.ink.bounds.empty() && font_.hasSvg) {
    const Blob svg(hb_ot_color_glyph_reference_svg(font_.tables.get(), glyph));
    result.ink.onlyInSvg = !bytesOf(svg).empty();
  }
  return result;
}

const OpenTypeGlyphs::Measure& OpenTypeGlyphs::measured(uint32_t glyph) const {
  if (const auto known = measures_.find(glyph); known != measures_.end()) return known->second;
  return measures_.emplace(glyph, measure(glyph)).first->second;
}

}  // namespace offstage::renderer
