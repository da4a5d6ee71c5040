#include "renderer/svg/text/font_features.hpp"

#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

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

}  // namespace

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
