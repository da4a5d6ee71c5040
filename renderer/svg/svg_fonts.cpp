#include "renderer/svg/svg_fonts.hpp"

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <unicode/unistr.h>

#include <algorithm>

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

// In order of preference. Fontconfig reads each file through, so those not needed are left out.
std::vector<std::string_view> svgFamiliesFor(std::string_view text) {
  std::vector<std::string_view> families{kDefaultFamily, resolveGenericFamily("serif"),
                                         resolveGenericFamily("monospace")};
  const auto add = [&](std::string_view family) {
    if (!family.empty() && std::ranges::count(families, family) == 0) families.push_back(family);
  };
  constexpr UChar32 kFirstSymbol = 0x2100;
  bool hasSymbols = false;
  const auto utf16 = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
  for (int at = 0; at < utf16.length(); at = utf16.moveIndex32(at, 1)) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(utf16.char32At(at), &status);
    add(notoFamilyFor(script, ""));
    hasSymbols |= script == USCRIPT_COMMON && utf16.char32At(at) >= kFirstSymbol;
  }
  // librsvg draws outlines, which the emoji font does not have.
  if (hasSymbols) std::ranges::for_each(kSymbolFamilies, add);
  return families;
}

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

void offerSvgFontsFor(std::string_view text) {
  const auto bytesOf = [](const std::string& s) {
    return reinterpret_cast<const FcChar8*>(s.c_str());
  };
  const std::vector<std::string_view> families = svgFamiliesFor(text);
  const Handle<FcConfig, FcConfigDestroy> config(FcConfigCreate());
  FcConfigParseAndLoadFromMemory(config.get(), bytesOf(svgFontRules(families)), FcTrue);
  for (const std::string_view family : families) {
    for (const FontLocation& location : notoLocations(familyKey(family))) {
      FcConfigAppFontAddFile(config.get(), bytesOf(location.path));
    }
  }
  // librsvg takes no font map, and uses the defaults. Our own text uses neither of them.
  FcConfigSetCurrent(config.get());
  const Handle<PangoFontMap, g_object_unref> map(pango_cairo_font_map_new());
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map.get()), config.get());
  pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(map.get()));
}

}  // namespace offstage
