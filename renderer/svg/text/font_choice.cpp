#include "renderer/svg/text/font_choice.hpp"

#include <utility>

#include "protocol/base/error.hpp"
#include "renderer/assets/data_uri.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/text/fonts/noto.hpp"

namespace offstage::renderer::svg {
namespace {

// Keys of families that are not installed, and whose kind the Noto fonts have.
constexpr std::string_view kSerifKeys = "timesnewroman times georgia ui-serif";
constexpr std::string_view kMonospaceKeys = "couriernew courier ui-monospace";

std::string_view descriptorOf(const Settings& rule, std::string_view name) {
  std::string_view value;
  for (const Setting& setting : rule) {
    if (isKeyword(setting.name, name)) value = setting.value;
  }
  return value;
}

protocol::FontDeclaration declarationOf(std::string_view family, const Settings& rule) {
  protocol::FontDeclaration declaration{family};
  const std::string_view weight = descriptorOf(rule, "font-weight");
  if (isAmong(weight, "normal bold")) declaration.weight = isKeyword(weight, "bold") ? 700 : 400;
  if (const auto number = parseNumber(weight))
    declaration.weight = std::clamp(*number, 1.0, 1000.0);
  if (const std::string_view style = descriptorOf(rule, "font-style"); !style.empty()) {
    declaration.style =
        isKeyword(style, "normal") ? protocol::FontStyle::Normal : protocol::FontStyle::Italic;
  }
  return declaration;
}

}  // namespace

FontChooser::FontChooser(const std::vector<Settings>& fontFaces, FontLibrary& library,
                         LeftOut& leftOut, WorkMeter& meter)
    : library_(library), leftOut_(leftOut), meter_(meter) {
  for (const Settings& rule : fontFaces) {
    families_[familyKey(unquoted(descriptorOf(rule, "font-family")))].rules.push_back(&rule);
  }
}

void FontChooser::open(std::string_view name, Family& family) {
  constexpr double kWorkPerFont = 2e6;
  constexpr double kWorkPerFontByte = 100;
  const auto findNoPage = [](std::string_view) -> FontPage {
    throw Error(ErrorCode::UnsupportedFormat, "a bitmap font cannot be embedded");
  };
  for (const Settings* rule : std::exchange(family.rules, {})) {
    bool failed = false;
    for (const std::string_view source : splitAt(descriptorOf(*rule, "src"), ',')) {
      const std::optional<std::string> url = asUrl(source.substr(0, findOutside(source, kSpaces)));
      if (!url || !isDataUri(*url)) continue;
      meter_.charge(kWorkPerFont + kWorkPerFontByte * static_cast<double>(url->size()),
                    "reading an SVG's fonts");
      try {
        const auto file = std::make_shared<const Asset>(readDataUri(*url));
        family.fonts.push_back(library_.open(declarationOf(name, *rule), file, findNoPage));
        failed = false;
        break;
      } catch (const Error& error) {
        if (error.code == ErrorCode::LimitExceeded) throw;
        failed = true;
      }
    }
    if (failed) {
      leftOut_.add("the unreadable font " + quote(unquoted(descriptorOf(*rule, "font-family"))));
    }
    for (const char* descriptor :
         {"size-adjust", "font-feature-settings", "font-variation-settings"}) {
      const std::string_view value = descriptorOf(*rule, descriptor);
      if (family.fonts.empty() || value.empty() || isAmong(value, "normal 100%")) continue;
      leftOut_.add(std::string("a font's ") + descriptor);
    }
  }
}

const FontChooser::Choice& FontChooser::choose(std::string_view fontFamily) {
  const auto [entry, isNew] = choices_.try_emplace(fontFamily);
  Choice& choice = entry->second;
  if (!isNew) return choice;
  for (const std::string_view written : splitAt(fontFamily, ',')) {
    std::string name = unquoted(written);
    const std::string key = familyKey(name);
    if (const auto own = families_.find(key); own != families_.end()) {
      if (std::ranges::count(choice.families, key) > 0) continue;
      open(own->first, own->second);
      const std::vector<DocumentFont>& fonts = own->second.fonts;
      meter_.charge(100 * static_cast<double>(fonts.size()), "reading an SVG's fonts");
      choice.embedded.insert(choice.embedded.end(), fonts.begin(), fonts.end());
      if (!fonts.empty()) choice.families.push_back(own->first);
      continue;
    }
    if (isAmong(key, kSerifKeys)) name = "serif";
    if (isAmong(key, kMonospaceKeys)) name = "monospace";
    const std::string_view noto = resolveGenericFamily(name);
    if (notoLocations(familyKey(noto)).empty()) continue;
    choice.families.push_back(*notoNames_.emplace(noto).first);
  }
  return choice;
}

}  // namespace offstage::renderer::svg
