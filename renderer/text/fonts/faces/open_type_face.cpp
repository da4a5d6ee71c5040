#include "renderer/text/fonts/faces/open_type_face.hpp"

#include <algorithm>
#include <span>

#include "renderer/text/fonts/faces/space_rules.hpp"

namespace offstage::renderer {
namespace {

Handle<hb_font_t, hb_font_destroy> shaperOf(const Font& font, const FaceVariation& variation) {
  Handle<hb_font_t, hb_font_destroy> shaper(hb_font_create(font.tables.get()));
  const std::vector<float> values = designCoordinatesOf(font, variation);
  if (!values.empty()) hb_font_set_var_coords_design(shaper.get(), values.data(), values.size());
  return shaper;
}

std::span<const int> normalizedCoordinatesOf(hb_font_t* shaper) {
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(shaper, &axes);
  return {coordinates, axes};
}

}  // namespace

OpenTypeFace::OpenTypeFace(FontPtr font, const FaceVariation& variation)
    : font_(std::move(font)),
      digest_(digestOfFace(*font_, variation)),
      shaper_(shaperOf(*font_, variation)),
      glyphs_(*font_, variation, normalizedCoordinatesOf(shaper_.get())),
      unitsPerEm_(hb_face_get_upem(font_->tables.get())) {
  hb_font_extents_t extents{};
  hb_font_get_extents_for_direction(shaper_.get(), HB_DIRECTION_LTR, &extents);
  metrics_ = {extents.ascender / unitsPerEm_, -extents.descender / unitsPerEm_,
              std::max(0, extents.line_gap) / unitsPerEm_};
}

std::optional<InstalledFontFile> OpenTypeFace::installedFile() const {
  if (font_->asset || installedFile_) return installedFile_;
  const char* style = font_->glyphs->style_name;
  installedFile_ = {font_->family + " " + (style != nullptr ? style : "Regular"),
                    digestOfBytes(bytesOf(font_->file))};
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
  return kShaperBytes + kMostShapingBufferBytes + glyphs_.byteSize();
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
  if (const std::span axes = normalizedCoordinatesOf(shaper_.get()); !axes.empty()) {
    hb_font_set_var_coords_normalized(shaper.get(), axes.data(), axes.size());
  }
  shapeWithHarfBuzz(*this, shaper.get(), buffer_, run, glyphs);
}

}  // namespace offstage::renderer
