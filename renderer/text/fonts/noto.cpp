#include "renderer/text/fonts/noto.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "protocol/base/spelling.hpp"

namespace offstage::renderer {
namespace {

// Each is a script's Unicode name, and the end of its family's: Thai has Noto Sans Thai.
constexpr const char* kSansScripts =
    "Adlam AnatolianHieroglyphs Arabic Armenian Avestan Balinese Bamum BassaVah Batak Bengali "
    "Bhaiksuki Brahmi Buginese Buhid CanadianAboriginal Carian CaucasianAlbanian Chakma Cham "
    "Cherokee Coptic Cuneiform Cypriot Deseret Devanagari Duployan EgyptianHieroglyphs Elbasan "
    "Elymaic Ethiopic Georgian Glagolitic Gothic Grantha Gujarati GunjalaGondi Gurmukhi "
    "HanifiRohingya Hanunoo Hatran Hebrew ImperialAramaic InscriptionalPahlavi "
    "InscriptionalParthian Javanese Kaithi Kannada KayahLi Kharoshthi Khmer Khojki Khudawadi Lao "
    "Lepcha Limbu LinearA LinearB Lisu Lycian Lydian Mahajani Malayalam Mandaic Manichaean "
    "Marchen MasaramGondi Medefaidrin MeeteiMayek MendeKikakui Miao Modi Mongolian Mro Multani "
    "Myanmar NKo Nabataean NewTaiLue Newa Nushu Ogham OlChiki OldHungarian OldItalic "
    "OldNorthArabian OldPermic OldPersian OldSogdian OldSouthArabian OldTurkic Oriya Osage "
    "Osmanya PahawhHmong Palmyrene PauCinHau PhagsPa Phoenician PsalterPahlavi Rejang Runic "
    "Samaritan Saurashtra Sharada Shavian Siddham Sinhala Sogdian SoraSompeng Soyombo Sundanese "
    "SylotiNagri Syriac Tagalog Tagbanwa TaiLe TaiTham TaiViet Takri Tamil Telugu Thaana Thai "
    "Tifinagh Tirhuta Ugaritic Vai Wancho WarangCiti Yi ZanabazarSquare ";

constexpr std::string_view kSerifFamily = "Noto Serif";
constexpr std::string_view kMonospaceFamily = "Noto Sans Mono";
// For characters that belong to no script.
constexpr std::array<std::string_view, 4> kSymbolFamilies{"Noto Sans Symbols", "Noto Sans Symbols2",
                                                          "Noto Sans Math", "Noto Music"};
// In the order of their collection file.
constexpr std::array<std::string_view, 5> kCjkFamilies{"Noto Sans CJK JP", "Noto Sans CJK KR",
                                                       "Noto Sans CJK SC", "Noto Sans CJK TC",
                                                       "Noto Sans CJK HK"};

struct NotoIndex {
  std::map<int, std::string> familyByScript;
  std::map<std::string, std::string, std::less<>> fileStemByKey;
};

NotoIndex buildNotoIndex() {
  NotoIndex index;
  const auto addFamily = [&](std::string_view family) {
    std::string stem(family);
    std::erase(stem, ' ');
    index.fileStemByKey.emplace(familyKey(family), stem);
  };
  const auto addScript = [&](std::string_view style, const std::string& script) {
    const std::string family = fmt::format("{} {}", style, script);
    index.familyByScript.emplace(u_getPropertyValueEnum(UCHAR_SCRIPT, script.c_str()), family);
    addFamily(family);
  };
  std::istringstream scripts(kSansScripts);
  for (std::string script; scripts >> script;) addScript(kDefaultFamily, script);
  for (const char* script : {"Ahom", "Dogra", "Tangut", "Tibetan", "Yezidi"}) {
    addScript(kSerifFamily, script);
  }
  for (const auto family : {kDefaultFamily, kSerifFamily, kMonospaceFamily}) addFamily(family);
  std::ranges::for_each(kSymbolFamilies, addFamily);
  return index;
}

const NotoIndex& notoIndex() {
  static const NotoIndex index = buildNotoIndex();
  return index;
}

std::string_view cjkFamily(std::string_view language) {
  if (language == "ja") return kCjkFamilies[0];
  if (language == "ko") return kCjkFamilies[1];
  if (language == "zh-hant") return kCjkFamilies[3];
  if (language == "zh-hk") return kCjkFamilies[4];
  return kCjkFamilies[2];
}

// Punctuation such as the danda is in the fonts of the scripts that use it.
std::vector<UScriptCode> scriptsUsing(char32_t character) {
  std::vector<UScriptCode> scripts(32);
  UErrorCode status = U_ZERO_ERROR;
  const int count = uscript_getScriptExtensions(character, scripts.data(), scripts.size(), &status);
  scripts.resize(U_SUCCESS(status) != 0 ? count : 0);
  return scripts;
}

}  // namespace

std::string familyKey(std::string_view family) {
  std::string key = toLowerAscii(family);
  std::erase(key, ' ');
  return key;
}

std::string_view resolveGenericFamily(std::string_view family) {
  const std::string key = familyKey(family);
  if (key == "sans-serif" || key == "system-ui") return kDefaultFamily;
  if (key == "serif") return kSerifFamily;
  if (key == "monospace") return kMonospaceFamily;
  if (key == "emoji") return kEmojiFamily;
  return family;
}

std::string_view notoFamilyFor(UScriptCode script, std::string_view language) {
  constexpr std::array kCjkScripts{USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA, USCRIPT_HANGUL,
                                   USCRIPT_BOPOMOFO};
  if (std::ranges::count(kCjkScripts, script) > 0) return cjkFamily(language);
  const auto& families = notoIndex().familyByScript;
  const auto found = families.find(script);
  return found == families.end() ? std::string_view() : found->second;
}

std::vector<std::string_view> notoFallbacksFor(char32_t character, std::string_view language) {
  std::vector<std::string_view> families;
  for (const UScriptCode user : scriptsUsing(character)) {
    families.push_back(notoFamilyFor(user, language));
  }
  families.insert(families.end(), kSymbolFamilies.begin(), kSymbolFamilies.end());
  // These have signs that Unicode gives to no script, such as full-width forms and the baht.
  for (const UScriptCode host : {USCRIPT_HAN, USCRIPT_THAI, USCRIPT_ARABIC}) {
    families.push_back(notoFamilyFor(host, language));
  }
  return families;
}

std::vector<FontLocation> notoLocations(std::string_view key) {
  constexpr std::string_view kFolder = "/usr/share/fonts/truetype/noto";
  constexpr std::string_view kCjkStem = "/usr/share/fonts/opentype/noto/NotoSansCJK";
  if (key == familyKey(kEmojiFamily)) return {{fmt::format("{}/NotoColorEmoji.ttf", kFolder)}};
  for (int i = 0; i < std::ssize(kCjkFamilies); ++i) {
    if (key != familyKey(kCjkFamilies[i])) continue;
    return {{fmt::format("{}-Regular.ttc", kCjkStem), i},
            {fmt::format("{}-Bold.ttc", kCjkStem), i}};
  }
  const auto& stems = notoIndex().fileStemByKey;
  const auto stem = stems.find(key);
  if (stem == stems.end()) return {};
  std::vector<FontLocation> locations;
  for (const char* style : {"Regular", "Bold", "Italic", "BoldItalic"}) {
    locations.push_back({fmt::format("{}/{}-{}.ttf", kFolder, stem->second, style)});
  }
  return locations;
}

}  // namespace offstage::renderer
