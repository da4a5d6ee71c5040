#include "renderer/svg/svg_fonts.hpp"

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "renderer/text/font_stack.hpp"
#include "renderer/text/noto.hpp"

namespace offstage::renderer {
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

// Asks our own fonts which has a character: Fontconfig would read each file through.
class SvgFontChooser {
 public:
  SvgFontChooser() {
    for (const char* generic : {"sans-serif", "serif", "monospace"}) {
      add(resolveGenericFamily(generic));
    }
  }

  // librsvg draws outlines, which the emoji font does not have.
  void addFamiliesFor(char32_t character) {
    if (u_isspace(character) != 0 || isHiddenByShaping(character)) return;
    UErrorCode status = U_ZERO_ERROR;
    add(notoFamilyFor(uscript_getScript(character, &status), ""));
    for (const std::string_view family : notoFallbacksFor(character, "")) {
      if (has(character)) return;
      add(family);
    }
    if (!fonts.missing && !has(character)) fonts.missing = character;
  }

  SvgFonts fonts;

 private:
  void add(std::string_view family) {
    if (family.empty() || std::ranges::count(fonts.families, family) > 0) return;
    fonts.families.push_back(family);
  }

  bool has(char32_t character) {
    return std::ranges::any_of(fonts.families, [&](std::string_view family) {
      const auto [face, isNew] = faces_.try_emplace(family);
      if (isNew) face->second = library_.installedFace(family, {});
      return face->second && face->second->has(character);
    });
  }

  FontLibrary library_;
  std::map<std::string_view, FacePtr> faces_;
};

}  // namespace

SvgFonts svgFontsFor(std::string_view text) {
  SvgFontChooser chooser;
  const auto utf16 = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
  std::unordered_set<char32_t> seen;
  for (int at = 0; at < utf16.length(); at = utf16.moveIndex32(at, 1)) {
    if (seen.insert(utf16.char32At(at)).second) chooser.addFamiliesFor(utf16.char32At(at));
  }
  return std::move(chooser.fonts);
}

void offerToLibrsvg(const SvgFonts& fonts) {
  const Handle<FcConfig, FcConfigDestroy> config(FcConfigCreate());
  FcConfigParseAndLoadFromMemory(config.get(), fcText(svgFontRules(fonts.families)), FcTrue);
  for (const std::string_view family : fonts.families) {
    for (const FontLocation& location : notoLocations(familyKey(family))) {
      FcConfigAppFontAddFile(config.get(), fcText(location.path));
    }
  }
  // librsvg takes no font map, and uses the defaults. Our own text uses neither of them.
  // The map finds the current config itself: Pango 1.50 never frees one that it is given.
  FcConfigSetCurrent(config.get());
  const Handle<PangoFontMap, g_object_unref> map(pango_cairo_font_map_new());
  pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(map.get()));
}

}  // namespace offstage::renderer
