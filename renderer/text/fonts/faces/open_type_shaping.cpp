#include "renderer/text/fonts/faces/open_type_shaping.hpp"

#include <unicode/unorm2.h>

#include <algorithm>

#include "renderer/text/fonts/faces/clusters.hpp"
#include "renderer/text/fonts/faces/coverage.hpp"

namespace offstage::renderer {
namespace {

// HarfBuzz composes a mark at a time, and only through letters that the font has. A web font's
// Vietnamese file has neither "e" nor "ê", so it must be handed "ế" whole.
void addComposedText(const Face& face, const ShapingRun& run, hb_buffer_t* buffer) {
  constexpr char16_t kFirstMark = u'\u0300';
  uint32_t added = run.begin;
  const auto addUpTo = [&](uint32_t end) {
    hb_buffer_add_utf16(buffer, reinterpret_cast<const uint16_t*>(run.text.data()), run.text.size(),
                        added, end - added);
  };
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* composer = unorm2_getNFCInstance(&status);
  const auto continuesLetter = [&](std::u16string_view rest) {
    return !rest.empty() && rest.front() >= kFirstMark &&
           unorm2_hasBoundaryBefore(composer, baseOf(rest)) == 0;
  };
  for (auto rest = run.text.substr(run.begin, run.end - run.begin); !rest.empty();) {
    const uint32_t begin = run.end - rest.size();
    takeCodePoint(rest);
    if (!continuesLetter(rest)) continue;
    while (continuesLetter(rest)) takeCodePoint(rest);
    const std::u16string_view letter = run.text.substr(begin, run.end - rest.size() - begin);
    const std::u16string composed = composedFor(face, letter);
    // Marks are not to be merely reordered: HarfBuzz has better orders for some scripts.
    if (composed.empty() || (composed.size() >= letter.size() && missingFrom(face, letter).empty()))
      continue;
    addUpTo(begin);
    for (std::u16string_view parts = composed; !parts.empty();) {
      hb_buffer_add(buffer, takeCodePoint(parts), begin);
    }
    added = begin + letter.size();
  }
  addUpTo(run.end);
}

std::vector<hb_feature_t> featuresOf(const ShapingRun& run) {
  std::vector<hb_feature_t> features;
  const auto add = [&](std::string_view tag, uint32_t value) {
    features.push_back({hb_tag_from_string(tag.data(), tag.size()), value, HB_FEATURE_GLOBAL_START,
                        HB_FEATURE_GLOBAL_END});
  };
  if (!run.ligatures) {
    add("liga", 0);
    add("clig", 0);
  }
  for (const auto& [tag, value] : run.features) add(tag, value);
  return features;
}

}  // namespace

void shapeWithHarfBuzz(const Face& face, hb_font_t* font, ShapingBuffer& spare,
                       const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) {
  ShapingBuffer owned = spare ? std::move(spare) : ShapingBuffer(hb_buffer_create());
  hb_buffer_t* buffer = owned.get();
  addComposedText(face, run, buffer);
  hb_buffer_set_direction(buffer, run.rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, hb_script_from_string(run.script.data(), run.script.size()));
  hb_buffer_set_language(buffer, hb_language_from_string(run.language.data(), run.language.size()));
  const std::vector<hb_feature_t> features = featuresOf(run);
  hb_shape(font, buffer, features.data(), features.size());

  const double unitsPerEm = hb_face_get_upem(hb_font_get_face(font));
  const unsigned glyphsInFont = hb_face_get_glyph_count(hb_font_get_face(font));
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (unsigned i = 0; i < count; ++i) {
    // A font's own tables can name a glyph that it does not have.
    const bool exists = infos[i].codepoint < glyphsInFont;
    glyphs.push_back({exists ? infos[i].codepoint : kMissingGlyph,
                      infos[i].cluster,
                      positions[i].x_advance / unitsPerEm,
                      {positions[i].x_offset / unitsPerEm, -positions[i].y_offset / unitsPerEm}});
  }
  // A buffer never gives back what its longest run took, and may have grown to twice that.
  constexpr size_t kLongestKeptRun =
      kMostShapingBufferBytes / (sizeof(hb_glyph_info_t) + sizeof(hb_glyph_position_t)) / 2;
  if (std::max(count, run.end - run.begin) > kLongestKeptRun) return;
  hb_buffer_reset(buffer);
  spare = std::move(owned);
}

}  // namespace offstage::renderer
