#include "renderer/svg/svg_fonts.hpp"

#include <fmt/core.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <unordered_set>

#include "renderer/text/font_stack.hpp"
#include "renderer/text/noto.hpp"

namespace offstage {
namespace {

// librsvg's default family is Times New Roman.
constexpr auto kSvgFontAliases = std::to_array<std::pair<const char*, const char*>>({
    {"serif", "serif"},
    {"Times New Roman", "serif"},
    {"Times", "serif"},
    {"Georgia", "serif"},
    {"monospace", "monospace"},
    {"Courier New", "monospace"},
    {"Courier", "monospace"},
});

const FcChar8* fcText(const std::string& s) { return reinterpret_cast<const FcChar8*>(s.c_str()); }

std::string svgFontRules(const std::vector<std::string_view>& families) {
  // A size that FreeType refuses spoils the font for later pictures, and librsvg then aborts.
  constexpr int kLargestPixelSize = 16'384;
  std::string rules = fmt::format(
      "<fontconfig><match target='font'><test name='pixelsize' compare='more'><int>{0}</int></test>"
      "<edit name='pixelsize'><double>{0}</double></edit></match>",
      kLargestPixelSize);
  for (const auto& [name, generic] : kSvgFontAliases) {
    rules += fmt::format(
        "<alias binding='strong'><family>{}</family><prefer><family>{}</family></prefer></alias>",
        name, resolveGenericFamily(generic));
  }
  rules += "<match><edit name='family' mode='append_last' binding='strong'>";
  for (const std::string_view family : families)
    rules += fmt::format("<string>{}</string>", family);
  return rules + "</edit></match></fontconfig>";
}

}  // namespace

SvgFonts::SvgFonts(std::string_view text) {
  for (const char* generic : {"sans-serif", "serif", "monospace"}) {
    add(resolveGenericFamily(generic));
  }
  const auto utf16 = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
  std::unordered_set<char32_t> seen;
  for (int at = 0; at < utf16.length(); at = utf16.moveIndex32(at, 1)) {
    if (seen.insert(utf16.char32At(at)).second) addFamiliesFor(utf16.char32At(at));
  }
  FcConfigParseAndLoadFromMemory(config_.get(), fcText(svgFontRules(families_)), FcTrue);
}

void SvgFonts::add(std::string_view family) {
  if (family.empty() || std::ranges::count(families_, family) > 0) return;
  families_.push_back(family);
  for (const FontLocation& location : notoLocations(familyKey(family))) {
    FcConfigAppFontAddFile(config_.get(), fcText(location.path));
  }
}

bool SvgFonts::has(char32_t character) const {
  const FcFontSet* fonts = FcConfigGetFonts(config_.get(), FcSetApplication);
  if (fonts == nullptr) return false;
  return std::any_of(fonts->fonts, fonts->fonts + fonts->nfont, [&](const FcPattern* font) {
    FcCharSet* characters = nullptr;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character) == FcTrue;
  });
}

// librsvg draws outlines, which the emoji font does not have.
void SvgFonts::addFamiliesFor(char32_t character) {
  if (u_isspace(character) != 0 || isHiddenByShaping(character)) return;
  UErrorCode status = U_ZERO_ERROR;
  add(notoFamilyFor(uscript_getScript(character, &status), ""));
  for (const std::string_view family : notoFallbacksFor(character, "")) {
    if (has(character)) return;
    add(family);
  }
  if (!missing_ && !has(character)) missing_ = character;
}

void SvgFonts::offer() const {
  // librsvg takes no font map, and uses the defaults. Our own text uses neither of them.
  FcConfigSetCurrent(config_.get());
  const Handle<PangoFontMap, g_object_unref> map(pango_cairo_font_map_new());
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map.get()), config_.get());
  pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(map.get()));
}

}  // namespace offstage
