#include "renderer/text/open_type_face.hpp"

#include <fmt/core.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <array>
#include <span>

#include "protocol/base/error.hpp"
#include "renderer/text/glyph_slot.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLayeredPixelsPerEm = 256;
constexpr double kMaxPictureSide = 2048;

// The amounts that browsers use.
constexpr FT_Pos kEmboldening = kOutlineUnitsPerEm / 32;
constexpr double kSkew = 0.25;
constexpr float kSlantDegrees = -14;

float axisValue(const hb_ot_var_axis_info_t& axis, const FaceVariation& variation) {
  float value = axis.default_value;
  if (axis.tag == HB_OT_TAG_VAR_AXIS_WEIGHT) value = static_cast<float>(variation.weight);
  if (axis.tag == HB_OT_TAG_VAR_AXIS_ITALIC && variation.italic) value = 1;
  if (axis.tag == HB_OT_TAG_VAR_AXIS_SLANT && variation.italic) value = kSlantDegrees;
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

[[noreturn]] void refuseGlyph(const Font& font, uint32_t glyph) {
  throw Error(ErrorCode::InvalidAsset,
              fmt::format("glyph {} of the font {} is damaged", glyph, quote(font.family)));
}

}  // namespace

Digest digestOfFace(const Font& font, const FaceVariation& variation) {
  return digestOf(font.digest, variation.weight, variation.italic, variation.embolden,
                  variation.skew);
}

OpenTypeFace::OpenTypeFace(FontPtr font, const FaceVariation& variation)
    : font_(std::move(font)),
      variation_(variation),
      digest_(digestOfFace(*font_, variation)),
      shaper_(hb_font_create(font_->tables.get())),
      buffer_(hb_buffer_create()),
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

size_t OpenTypeFace::byteSize() const {
  constexpr size_t kBufferBytes = 256 << 10;
  constexpr size_t kBytesPerGlyph = 72;
  return kBufferBytes + kBytesPerGlyph * font_->glyphs->num_glyphs;
}

bool OpenTypeFace::isColor() const { return FT_HAS_COLOR(font_->glyphs); }

bool OpenTypeFace::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
}

void OpenTypeFace::shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const {
  static constexpr std::array<hb_feature_t, 2> kNoLigatures{
      {{HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
       {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}}};
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf16(buffer, reinterpret_cast<const uint16_t*>(run.text.data()), run.text.size(),
                      run.begin, run.end - run.begin);
  hb_buffer_set_direction(buffer, run.rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, hb_script_from_string(run.script.data(), run.script.size()));
  hb_buffer_set_language(buffer, hb_language_from_string(run.language.data(), run.language.size()));
  std::vector<hb_feature_t> features;
  if (!run.ligatures) features.assign(kNoLigatures.begin(), kNoLigatures.end());
  for (const auto& [tag, value] : run.features) {
    features.push_back({hb_tag_from_string(tag.data(), tag.size()), value, HB_FEATURE_GLOBAL_START,
                        HB_FEATURE_GLOBAL_END});
  }
  hb_shape(shaper_.get(), buffer, features.data(), features.size());

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (unsigned i = 0; i < count; ++i) {
    // A font's own tables can name a glyph that it does not have.
    const bool exists = infos[i].codepoint < font_->glyphs->num_glyphs;
    glyphs.push_back({exists ? infos[i].codepoint : kMissingGlyph,
                      infos[i].cluster,
                      positions[i].x_advance / unitsPerEm_,
                      {positions[i].x_offset / unitsPerEm_, -positions[i].y_offset / unitsPerEm_}});
  }
}

FT_GlyphSlot OpenTypeFace::load(uint32_t glyph, int pixelsPerEm, FT_Int32 flags) const {
  FT_Face glyphs = font_->glyphs.get();
  if (!coordinates_.empty()) {
    FT_Set_Var_Design_Coordinates(glyphs, coordinates_.size(), coordinates_.data());
  }
  if (FT_IS_SCALABLE(glyphs)) {
    FT_Set_Pixel_Sizes(glyphs, 0, pixelsPerEm);
    flags |= FT_LOAD_NO_BITMAP;
  } else {
    FT_Select_Size(glyphs, largestStrike(*glyphs));
  }
  return FT_Load_Glyph(glyphs, glyph, flags | FT_LOAD_NO_HINTING) == 0 ? glyphs->glyph : nullptr;
}

bool OpenTypeFace::isPicture(uint32_t glyph) const {
  return isColor() &&
         (!FT_IS_SCALABLE(font_->glyphs) ||
          hb_ot_color_glyph_get_layers(font_->tables.get(), glyph, 0, nullptr, nullptr) > 0);
}

protocol::Path OpenTypeFace::outline(uint32_t glyph) const {
  FT_GlyphSlot slot = load(glyph, kOutlinePixelsPerEm, FT_LOAD_DEFAULT);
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

GlyphPicture OpenTypeFace::picture(uint32_t glyph) const {
  const Rect bounds = inkBounds(glyph);
  if (bounds.empty()) return {};
  const FT_FaceRec& glyphs = *font_->glyphs;
  const double pixelsPerEm =
      FT_IS_SCALABLE(&glyphs)
          ? kLayeredPixelsPerEm
          : std::max(1.0, std::round(glyphs.available_sizes[largestStrike(glyphs)].y_ppem / 64.0));
  if (std::max(bounds.width(), bounds.height()) * pixelsPerEm > kMaxPictureSide) {
    refuseGlyph(*font_, glyph);
  }
  // The ink bounds lie on whole texels, or else get one more texel of room.
  const PixelRect frame = roundIn(atFontSize(bounds, pixelsPerEm).inflated(1e-6));
  const auto read = [this, glyph, frame] {
    FT_GlyphSlot slot = load(glyph, kLayeredPixelsPerEm, FT_LOAD_COLOR | FT_LOAD_RENDER);
    if (slot == nullptr || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
      refuseGlyph(*font_, glyph);
    return fromBgra(*slot, frame);
  };
  return {GlyphPicture::Kind::Emoji, atFontSize(toRect(frame), 1 / pixelsPerEm), sizeOf(frame),
          read};
}

Rect OpenTypeFace::measure(uint32_t glyph) const {
  if (!isPicture(glyph)) return controlBox(outline(glyph));
  if (!FT_IS_SCALABLE(font_->glyphs)) {
    // A set of bitmap glyphs has no entry for a glyph such as the space.
    FT_GlyphSlot slot = load(glyph, 0, FT_LOAD_COLOR | FT_LOAD_BITMAP_METRICS_ONLY);
    return slot == nullptr ? Rect{} : bitmapBox(*slot);
  }
  unsigned count = hb_ot_color_glyph_get_layers(font_->tables.get(), glyph, 0, nullptr, nullptr);
  std::vector<hb_ot_color_layer_t> layers(count);
  hb_ot_color_glyph_get_layers(font_->tables.get(), glyph, 0, &count, layers.data());
  Rect bounds;
  for (const hb_ot_color_layer_t& layer : layers) {
    bounds = bounds.united(controlBox(outline(layer.glyph)));
  }
  return bounds.empty() ? bounds : bounds.inflated(1.0 / kLayeredPixelsPerEm);
}

Rect OpenTypeFace::inkBounds(uint32_t glyph) const {
  if (const auto known = inkBounds_.find(glyph); known != inkBounds_.end()) return known->second;
  return inkBounds_.emplace(glyph, measure(glyph)).first->second;
}

}  // namespace offstage::renderer
