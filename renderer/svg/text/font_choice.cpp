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

struct FeatureKeyword {
  std::string_view keywords;
  const char* tag;
  uint32_t value = 1;
};

constexpr FeatureKeyword kFeatureKeywords[] = {
    {"small-caps all-small-caps petite-caps all-petite-caps", "smcp"},
    {"all-small-caps all-petite-caps unicase", "c2sc"},
    {"titling-caps", "titl"},
    {"none no-common-ligatures", "liga", 0},
    {"none no-common-ligatures", "clig", 0},
    {"none no-contextual", "calt", 0},
    {"discretionary-ligatures", "dlig"},
    {"historical-ligatures", "hlig"},
    {"lining-nums", "lnum"},
    {"oldstyle-nums", "onum"},
    {"proportional-nums", "pnum"},
    {"tabular-nums", "tnum"},
    {"diagonal-fractions", "frac"},
    {"stacked-fractions", "afrc"},
    {"ordinal", "ordn"},
    {"slashed-zero", "zero"},
    {"full-width", "fwid"},
    {"proportional-width", "pwid"},
    {"simplified", "smpl"},
    {"traditional", "trad"},
    {"jis78", "jp78"},
    {"jis83", "jp83"},
    {"jis90", "jp90"},
    {"jis04", "jp04"},
    {"ruby", "ruby"},
    {"super", "sups"},
    {"sub", "subs"}};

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

std::vector<FontFeature> featuresOf(const Style& style) {
  constexpr size_t kMostFeatures = 32;
  std::vector<FontFeature> features;
  for (const Property property :
       {Property::FontVariantCaps, Property::FontVariantLigatures, Property::FontVariantNumeric,
        Property::FontVariantEastAsian, Property::FontVariantPosition}) {
    if (style[property] == "normal") continue;
    for (const std::string_view word : wordsOf(style[property])) {
      for (const auto& [keywords, tag, value] : kFeatureKeywords) {
        if (isAmong(word, keywords)) features.push_back({tag, value});
      }
    }
  }
  if (style.is(Property::FontKerning, "none")) features.push_back({"kern", 0});
  for (const std::string_view setting : splitAt(style[Property::FontFeatureSettings], ',')) {
    const std::vector<std::string_view> words = wordsOf(setting);
    if (words.empty() || words[0].size() != 6 || unquoted(words[0]).size() != 4) continue;
    const double value = isKeyword(words.back(), "off") ? 0 : parseNumber(words.back()).value_or(1);
    features.push_back({unquoted(words[0]), static_cast<uint32_t>(std::clamp(value, 0.0, 255.0))});
  }
  if (features.size() > kMostFeatures) features.resize(kMostFeatures);
  return features;
}

}  // namespace offstage::renderer::svg
