#include "renderer/text/fonts/faces/open_type_face.hpp"

#include <fmt/core.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <span>

#include "protocol/base/error.hpp"
#include "renderer/text/fonts/faces/glyph_slot.hpp"
#include "renderer/text/fonts/faces/space_rules.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLayeredPixelsPerEm = 256;
constexpr double kMaxPictureSide = 2048;

// In WorkMeter units. The charge for each character of text covers an ordinary glyph.
constexpr double kWorkPerOutlinePoint = 20;
constexpr double kOrdinaryReadingWork = 20'000;

// The amounts that browsers use.
constexpr FT_Pos kEmboldening = kOutlineUnitsPerEm / 32;
constexpr double kSkew = 0.25;
constexpr float kSlantDegrees = -14;

float axisValue(const hb_ot_var_axis_info_t& axis, const FaceVariation& variation) {
  float value = axis.default_value;
  if (axis.tag == HB_OT_TAG_VAR_AXIS_WEIGHT) value = static_cast<float>(variation.weight);
  if (axis.tag == HB_OT_TAG_VAR_AXIS_ITALIC && variation.italic) value = 1;
  if (axis.tag == HB_OT_TAG_VAR_AXIS_SLANT && variation.italic) value = kSlantDegrees;
  const auto given = std::ranges::find(variation.axes, axis.tag, &hb_variation_t::tag);
  if (given != variation.axes.end()) value = given->value;
  return std::max(axis.min_value, std::min(value, axis.max_value));
}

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
      : pixelsPerEm(std::min<double>(kLayeredPixelsPerEm,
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

Digest digestOfFace(const Font& font, const FaceVariation& variation) {
  return digestOf(font.digest, variation.weight, variation.italic, variation.embolden,
                  variation.skew, digestOfVector(variation.axes));
}

OpenTypeFace::OpenTypeFace(FontPtr font, const FaceVariation& variation)
    : font_(std::move(font)),
      variation_(variation),
      digest_(digestOfFace(*font_, variation)),
      shaper_(hb_font_create(font_->tables.get())),
      unitsPerEm_(hb_face_get_upem(font_->tables.get())) {
  std::vector<float> values;
  for (const hb_ot_var_axis_info_t& axis : font_->axes) {
    values.push_back(axisValue(axis, variation));
    coordinates_.push_back(std::lround(values.back() * 65536.0));
  }
  if (!values.empty()) hb_font_set_var_coords_design(shaper_.get(), values.data(), values.size());
  hb_font_extents_t extents{};
  hb_font_get_extents_for_direction(shaper_.get(), HB_DIRECTION_LTR, &extents);
  metrics_ = {extents.ascender / unitsPerEm_, -extents.descender / unitsPerEm_,
              std::max(0, extents.line_gap) / unitsPerEm_};
}

std::optional<InstalledFontFile> OpenTypeFace::installedFile() const {
  if (font_->asset || installedFile_) return installedFile_;
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(font_->file.get(), &size);
  const char* style = font_->glyphs->style_name;
  installedFile_ = {font_->family + " " + (style != nullptr ? style : "Regular"),
                    digestOfBytes({bytes, size})};
  return installedFile_;
}

DecorationMetrics OpenTypeFace::decorationMetrics() const {
  const auto inEms = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t units = 0;
    hb_ot_metrics_get_position(shaper_.get(), tag, &units);
    return units / unitsPerEm_;
  };
  DecorationMetrics metrics;
  if (const double thickness = inEms(HB_OT_METRICS_TAG_UNDERLINE_SIZE); thickness > 0) {
    metrics.underlineThickness = thickness;
    metrics.underlineOffset = -inEms(HB_OT_METRICS_TAG_UNDERLINE_OFFSET);
  }
  if (const double thickness = inEms(HB_OT_METRICS_TAG_STRIKEOUT_SIZE); thickness > 0) {
    metrics.strikeThickness = thickness;
    metrics.strikeOffset = -inEms(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET);
  }
  return metrics;
}

size_t OpenTypeFace::byteSize() const {
  constexpr size_t kShaperBytes = 8 << 10;
  constexpr size_t kBytesPerGlyph = sizeof(Measure) + 40;  // With its node and its bucket.
  return kShaperBytes + kMostShapingBufferBytes + kBytesPerGlyph * font_->glyphs->num_glyphs;
}

// Installed outline fonts are trusted, so that text that is cut off need not be read.
bool OpenTypeFace::mayLackInk() const { return font_->asset || isColor() || font_->hasSvg; }

bool OpenTypeFace::has(char32_t character) const {
  const bool common = character < foundCharacters_.size();
  if (common && foundCharacters_[character]) return true;
  hb_codepoint_t glyph = 0;
  const bool found = hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
  if (common) foundCharacters_[character] = found;
  return found;
}

// The time that it takes to read a font's rules has no bound, so only small installed fonts are
// read.
bool OpenTypeFace::shapesWordsApart() const {
  constexpr long kMostGlyphsRead = 10'000;
  if (!shapesWordsApart_) {
    shapesWordsApart_ = !font_->asset && font_->axes.empty() &&
                        font_->glyphs->num_glyphs <= kMostGlyphsRead &&
                        spacesPartWords(shaper_.get());
  }
  return *shapesWordsApart_;
}

void OpenTypeFace::shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const {
  if (run.features.empty()) return shapeWithHarfBuzz(*this, shaper_.get(), buffer_, run, glyphs);
  const Handle<hb_font_t, hb_font_destroy> shaper(
      hb_font_create(font_->featureTables.tablesFor(font_->tables.get(), run.features)));
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(shaper_.get(), &axes);
  if (axes > 0) hb_font_set_var_coords_normalized(shaper.get(), coordinates, axes);
  shapeWithHarfBuzz(*this, shaper.get(), buffer_, run, glyphs);
}

FT_GlyphSlot OpenTypeFace::load(uint32_t glyph, FT_Int32 flags) const {
  FT_Face glyphs = font_->glyphs.get();
  if (!coordinates_.empty()) {
    FT_Set_Var_Design_Coordinates(glyphs, coordinates_.size(), coordinates_.data());
  }
  if (FT_IS_SCALABLE(glyphs)) {
    FT_Set_Pixel_Sizes(glyphs, 0, kOutlinePixelsPerEm);
    flags |= FT_LOAD_NO_BITMAP;
  } else {
    FT_Select_Size(glyphs, largestStrike(*glyphs));
  }
  return FT_Load_Glyph(glyphs, glyph, flags | FT_LOAD_NO_HINTING) == 0 ? glyphs->glyph : nullptr;
}

bool OpenTypeFace::isPicture(uint32_t glyph) const {
  return isColor() && (!FT_IS_SCALABLE(font_->glyphs) ||
                       readingColorTable(*font_, glyph, [&] { return font_->colr.has(glyph); }));
}

protocol::Path OpenTypeFace::outline(uint32_t glyph) const {
  FT_GlyphSlot slot = load(glyph, FT_LOAD_DEFAULT);
  if (slot == nullptr) refuseGlyph(*font_, glyph);
  if (variation_.embolden) {
    // FreeType grows an outline up and to the right; browsers grow it evenly.
    FT_Outline_Embolden(&slot->outline, kEmboldening);
    FT_Outline_Translate(&slot->outline, -kEmboldening / 2, -kEmboldening / 2);
  }
  protocol::Path path = toPath(slot->outline);
  if (variation_.skew) {
    for (Vec2& point : path.points) point.x -= kSkew * point.y;
  }
  return path;
}

ReadColorGlyph OpenTypeFace::colorGlyph(uint32_t glyph, const Color& foreground) const {
  const auto plainOutline = [&](uint32_t part) {
    FT_GlyphSlot slot = load(part, FT_LOAD_DEFAULT);
    if (slot == nullptr) refuseGlyph(*font_, glyph);
    return toPath(slot->outline);
  };
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(shaper_.get(), &axes);
  const Affine slant{1, 0, variation_.skew ? -kSkew : 0, 1};
  return readingColorTable(*font_, glyph, [&] {
    return readColorGlyph(
        {font_->colr, {coordinates, axes}, unitsPerEm_, plainOutline, foreground, slant}, glyph);
  });
}

GlyphPicture OpenTypeFace::bitmapPicture(uint32_t glyph) const {
  const Rect bounds = ink(glyph).bounds;
  const FT_FaceRec& glyphs = *font_->glyphs;
  const double pixelsPerEm =
      std::max(1.0, std::round(glyphs.available_sizes[largestStrike(glyphs)].y_ppem / 64.0));
  if (std::max(bounds.width(), bounds.height()) * pixelsPerEm > kMaxPictureSide) {
    refuseGlyph(*font_, glyph);
  }
  const PixelRect frame = roundIn(atFontSize(bounds, pixelsPerEm).inflated(1e-6));
  const auto read = [this, glyph, frame] {
    FT_GlyphSlot slot = load(glyph, FT_LOAD_COLOR | FT_LOAD_RENDER);
    if (slot == nullptr || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
      refuseGlyph(*font_, glyph);
    return fromBgra(*slot, frame);
  };
  return {GlyphPicture::Kind::Emoji, atFontSize(toRect(frame), 1 / pixelsPerEm), sizeOf(frame),
          read};
}

GlyphPicture OpenTypeFace::pictureIn(uint32_t glyph, const Color& foreground) const {
  const Measure& known = measured(glyph);
  if (known.ink.bounds.empty()) return {};
  if (!FT_IS_SCALABLE(font_->glyphs)) return bitmapPicture(glyph);
  const PictureGrid grid(known.ink.bounds);
  const auto paints = [this, glyph, foreground] { return colorGlyph(glyph, foreground).glyph; };
  const bool layered = font_->colr.paintOf(glyph).empty();
  return {layered ? GlyphPicture::Kind::Layered : GlyphPicture::Kind::Painted,
          atFontSize(toRect(grid.frame), 1 / grid.pixelsPerEm),
          sizeOf(grid.frame),
          [paints, grid] { return paintColorGlyph(paints(), grid.fromEms(), grid.frame); },
          paints,
          known.paintingWork};
}

OpenTypeFace::Measure OpenTypeFace::measure(uint32_t glyph) const {
  Measure result;
  if (!FT_IS_SCALABLE(font_->glyphs)) {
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
  if (result.ink.bounds.empty() && font_->hasSvg) {
    const Handle<hb_blob_t, hb_blob_destroy> svg(
        hb_ot_color_glyph_reference_svg(font_->tables.get(), glyph));
    result.ink.onlyInSvg = hb_blob_get_length(svg.get()) > 0;
  }
  return result;
}

const OpenTypeFace::Measure& OpenTypeFace::measured(uint32_t glyph) const {
  if (const auto known = measures_.find(glyph); known != measures_.end()) return known->second;
  return measures_.emplace(glyph, measure(glyph)).first->second;
}

}  // namespace offstage::renderer
