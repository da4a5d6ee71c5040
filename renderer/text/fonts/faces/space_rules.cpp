#include "renderer/text/fonts/faces/space_rules.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <array>
#include <vector>

#include "renderer/support/table_bytes.hpp"
#include "renderer/text/fonts/faces/blob.hpp"

namespace offstage::renderer {
namespace {

// A table of lookups, and the numbers of its lookup types.
struct LookupTable {
  hb_tag_t tag;
  uint32_t context;  // The chained kind is the next.
  uint32_t extension;
};
constexpr std::array kLookupTables{LookupTable{HB_OT_TAG_GSUB, 5, 7},
                                   LookupTable{HB_OT_TAG_GPOS, 7, 9}};
// HarfBuzz applies these too, and cannot list their glyphs.
constexpr std::array kOtherRuleTables{HB_TAG('k', 'e', 'r', 'n'), HB_TAG('k', 'e', 'r', 'x'),
                                      HB_TAG('m', 'o', 'r', 't'), HB_TAG('m', 'o', 'r', 'x'),
                                      HB_TAG('t', 'r', 'a', 'k')};

// Whether a lookup can pass over a glyph that it does not name: by skipping base glyphs, or by
// matching the glyphs that are in no class.
bool mayPassAnyGlyph(TableBytes lookup, const LookupTable& table) {
  constexpr uint32_t kSkipsBaseGlyphs = 2;
  constexpr uint32_t kByClasses = 2;
  if ((lookup.number(2, 2) & kSkipsBaseGlyphs) != 0) return true;
  for (uint32_t i = 0; i < lookup.number(4, 2); ++i) {
    uint32_t type = lookup.number(0, 2);
    TableBytes rules = lookup.follow(6 + 2 * i, 2);
    if (type == table.extension) {
      type = rules.number(2, 2);
      rules = rules.follow(4, 4);
    }
    const bool hasContext = type == table.context || type == table.context + 1;
    if (hasContext && rules.number(0, 2) == kByClasses) return true;
  }
  return false;
}

bool mayReach(hb_face_t* face, const LookupTable& table, hb_codepoint_t glyph) {
  const TableBytes bytes(tableOf(face, table.tag));
  const Handle<hb_set_t, hb_set_destroy> named(hb_set_create());
  for (unsigned i = 0; i < hb_ot_layout_table_get_lookup_count(face, table.tag); ++i) {
    if (mayPassAnyGlyph(bytes.follow(8, 2).follow(2 + 2 * i, 2), table)) return true;
    hb_ot_layout_lookup_collect_glyphs(face, table.tag, i, named.get(), named.get(), named.get(),
                                       named.get());
  }
  return hb_set_has(named.get(), glyph) != 0;
}

// HarfBuzz's random choice of a glyph depends on all the glyphs before it.
bool picksGlyphsAtRandom(hb_face_t* face) {
  unsigned count = hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, 0, nullptr, nullptr);
  std::vector<hb_tag_t> features(count);
  hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, 0, &count, features.data());
  return std::ranges::count(features, HB_TAG('r', 'a', 'n', 'd')) > 0;
}

}  // namespace

bool spacesPartWords(hb_font_t* font) {
  hb_face_t* face = hb_font_get_face(font);
  hb_codepoint_t space = 0;
  if (hb_font_get_nominal_glyph(font, ' ', &space) == 0 || picksGlyphsAtRandom(face) ||
      hb_ot_layout_get_glyph_class(face, space) > HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH) {
    return false;
  }
  const auto exists = [&](hb_tag_t tag) { return !tableOf(face, tag).empty(); };
  try {
    return std::ranges::none_of(kOtherRuleTables, exists) &&
           std::ranges::none_of(kLookupTables, [&](const LookupTable& table) {
             return mayReach(face, table, space);
           });
  } catch (const DamagedTable&) {
    return false;
  }
}

}  // namespace offstage::renderer
