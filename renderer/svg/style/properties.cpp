#include "renderer/svg/style/properties.hpp"

#include <array>
#include <unordered_map>

#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/css/transforms.hpp"

namespace offstage::renderer::svg {
namespace {

bool isAnything(std::string_view value) { return !value.empty(); }
bool isColor(std::string_view value) { return parseCssColor(value).has_value(); }
bool isNumber(std::string_view value) { return parseNumber(value).has_value(); }
bool isLength(std::string_view value) { return parseLength(value).has_value(); }
bool isUrl(std::string_view value) { return asUrl(value).has_value(); }
bool isCalls(std::string_view value) { return value.find('(') != value.npos; }
bool isPosition(std::string_view value) { return parsePosition(value, {}, {}).has_value(); }
bool isTransform(std::string_view v) { return parseTransformProperty(v, {}, {}).has_value(); }
bool isMiterLimit(std::string_view value) { return parseNumber(value).value_or(0) >= 1; }

bool isSize(std::string_view value) { return isLength(value) && !value.starts_with('-'); }

bool isWeight(std::string_view value) {
  const double weight = parseNumber(value).value_or(0);
  return weight >= 1 && weight <= 1000;
}

bool isPaint(std::string_view value) {
  Scanner scanner(value);
  const std::optional<Call> call = takeCall(scanner);
  if (!call || call->name != "url") return isColor(value);
  scanner.skipSpaces();
  return scanner.atEnd() || isKeyword(scanner.rest(), "none") || isColor(scanner.rest());
}

bool isDashes(std::string_view value) {
  const auto lengths = parseLengths(value, {});
  return lengths && !lengths->empty() && std::ranges::min(*lengths) >= 0;
}

bool isPaintOrder(std::string_view value) {
  const std::vector<std::string_view> words = wordsOf(value);
  const auto isPart = [](std::string_view word) { return isAmong(word, "fill stroke markers"); };
  return !words.empty() && words.size() <= 3 && std::ranges::all_of(words, isPart);
}

bool isDisplay(std::string_view value) {
  return std::ranges::all_of(wordsOf(value),
                             [](std::string_view word) {
                               return isAmong(word.substr(0, word.find('-')),
                                              "block inline flex grid table list flow ruby");
                             }) &&
         !value.empty();
}

constexpr std::string_view kPaintKeywords = "none context-fill context-stroke";
constexpr std::string_view kBaselines =
    "auto baseline alphabetic ideographic middle central mathematical hanging before-edge "
    "text-before-edge after-edge text-after-edge use-script no-change reset-size";
constexpr std::string_view kColorSpaceKeywords = "auto srgb linearrgb";
constexpr std::string_view kBlendModes =
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
    "difference exclusion hue saturation color luminosity plus-lighter";

constexpr std::array<PropertyRow, kPropertyCount> kPropertyRows{{
    {Property::Color, "color", true, "black", "", isColor},
    {Property::Visibility, "visibility", true, "visible", "visible hidden collapse"},
    {Property::Fill, "fill", true, "black", kPaintKeywords, isPaint},
    {Property::FillOpacity, "fill-opacity", true, "1", "", isNumber},
    {Property::FillRule, "fill-rule", true, "nonzero", "nonzero evenodd"},
    {Property::ClipRule, "clip-rule", true, "nonzero", "nonzero evenodd"},
    {Property::PaintOrder, "paint-order", true, "normal", "normal", isPaintOrder},
    {Property::Stroke, "stroke", true, "none", kPaintKeywords, isPaint},
    {Property::StrokeOpacity, "stroke-opacity", true, "1", "", isNumber},
    {Property::StrokeWidth, "stroke-width", true, "1", "", isSize},
    {Property::StrokeLinecap, "stroke-linecap", true, "butt", "butt round square"},
    {Property::StrokeLinejoin, "stroke-linejoin", true, "miter", "miter round bevel"},
    {Property::StrokeMiterlimit, "stroke-miterlimit", true, "4", "", isMiterLimit},
    {Property::StrokeDasharray, "stroke-dasharray", true, "none", "none", isDashes},
    {Property::StrokeDashoffset, "stroke-dashoffset", true, "0", "", isLength},
    {Property::MarkerStart, "marker-start", true, "none", "none", isUrl},
    {Property::MarkerMid, "marker-mid", true, "none", "none", isUrl},
    {Property::MarkerEnd, "marker-end", true, "none", "none", isUrl},
    {Property::ShapeRendering, "shape-rendering", true, "auto",
     "auto optimizespeed crispedges geometricprecision"},
    {Property::ImageRendering, "image-rendering", true, "auto",
     "auto optimizespeed optimizequality pixelated crisp-edges -webkit-optimize-contrast"},
    {Property::ColorInterpolation, "color-interpolation", true, "srgb", kColorSpaceKeywords},
    {Property::ColorInterpolationFilters, "color-interpolation-filters", true, "linearrgb",
     kColorSpaceKeywords},
    {Property::FontFamily, "font-family", true, "serif", "", isAnything},
    {Property::FontSize, "font-size", true, "medium",
     "xx-small x-small small medium large x-large xx-large xxx-large smaller larger", isSize},
    {Property::FontStyle, "font-style", true, "normal", "normal italic oblique",
     [](std::string_view value) { return value.starts_with("oblique "); }},
    {Property::FontWeight, "font-weight", true, "normal", "normal bold bolder lighter", isWeight},
    {Property::FontKerning, "font-kerning", false, "auto", "auto normal none"},
    {Property::FontFeatureSettings, "font-feature-settings", false, "normal", "", isAnything},
    {Property::FontVariantCaps, "font-variant-caps", false, "normal", "", isAnything},
    {Property::FontVariantLigatures, "font-variant-ligatures", false, "normal", "", isAnything},
    {Property::FontVariantNumeric, "font-variant-numeric", false, "normal", "", isAnything},
    {Property::FontVariantEastAsian, "font-variant-east-asian", false, "normal", "", isAnything},
    {Property::FontVariantPosition, "font-variant-position", false, "normal", "", isAnything},
    {Property::LetterSpacing, "letter-spacing", true, "normal", "normal", isLength},
    {Property::WordSpacing, "word-spacing", true, "normal", "normal", isLength},
    {Property::TextAnchor, "text-anchor", true, "start", "start middle end"},
    {Property::DominantBaseline, "dominant-baseline", true, "auto", kBaselines},
    {Property::Direction, "direction", true, "ltr", "ltr rtl"},
    {Property::WritingMode, "writing-mode", true, "lr",
     "lr lr-tb rl rl-tb horizontal-tb tb tb-rl vertical-rl vertical-lr sideways-rl sideways-lr"},
    {Property::TextOrientation, "text-orientation", false, "mixed", "mixed upright sideways"},
    {Property::WhiteSpace, "white-space", false, "normal",
     "normal nowrap pre pre-wrap pre-line break-spaces preserve collapse"},
    {Property::TextTransform, "text-transform", false, "none",
     "none uppercase lowercase capitalize"},
    {Property::TextShadow, "text-shadow", false, "none", "none", isAnything},
    {Property::Language, "lang", true, "", "", isAnything},
    {Property::ColorScheme, "color-scheme", false, "normal", "", isAnything},
    {Property::Display, "display", true, "inline", "none contents -webkit-box", isDisplay},
    {Property::Opacity, "opacity", true, "1", "", isNumber},
    {Property::Overflow, "overflow", true, "hidden", "visible hidden scroll auto clip"},
    {Property::ClipPath, "clip-path", true, "none",
     "none fill-box stroke-box view-box border-box padding-box content-box margin-box", isCalls},
    {Property::Mask, "mask", true, "none", "none", isCalls},
    {Property::MaskType, "mask-type", true, "luminance", "luminance alpha"},
    {Property::Filter, "filter", true, "none", "none", isCalls},
    {Property::MixBlendMode, "mix-blend-mode", false, "normal", kBlendModes},
    {Property::Isolation, "isolation", false, "auto", "auto isolate"},
    {Property::Transform, "transform", false, "", "none", isTransform},
    {Property::TransformOrigin, "transform-origin", true, "", "", isPosition},
    {Property::TransformBox, "transform-box", false, "view-box",
     "view-box fill-box stroke-box content-box border-box"},
    {Property::Translate, "translate", false, "none", "none", isAnything},
    {Property::Rotate, "rotate", false, "none", "none", isAnything},
    {Property::Scale, "scale", false, "none", "none", isAnything},
    {Property::VectorEffect, "vector-effect", true, "none", "none non-scaling-stroke"},
    {Property::StopColor, "stop-color", true, "black", "", isColor},
    {Property::StopOpacity, "stop-opacity", true, "1", "", isNumber},
    {Property::FloodColor, "flood-color", true, "black", "", isColor},
    {Property::FloodOpacity, "flood-opacity", true, "1", "", isNumber},
    {Property::LightingColor, "lighting-color", true, "white", "", isColor},
    {Property::BackgroundColor, "background-color", false, "transparent", "", isColor},
    {Property::BorderRadius, "border-radius", false, "0", "", isAnything},
    {Property::AlignmentBaseline, "alignment-baseline", true, "auto", kBaselines},
    {Property::BaselineShift, "baseline-shift", true, "baseline", "baseline sub super", isLength},
    {Property::TextDecoration, "text-decoration", true, "none", "none", isAnything},
    {Property::UnicodeBidi, "unicode-bidi", true, "normal",
     "normal embed isolate bidi-override isolate-override plaintext"},
    // These ten are attributes too, but of some elements only.
    {Property::X, "x", false, "", "", isLength},
    {Property::Y, "y", false, "", "", isLength},
    {Property::Width, "width", false, "", "auto", isSize},
    {Property::Height, "height", false, "", "auto", isSize},
    {Property::Cx, "cx", false, "", "", isLength},
    {Property::Cy, "cy", false, "", "", isLength},
    {Property::R, "r", false, "", "", isSize},
    {Property::Rx, "rx", false, "", "auto", isSize},
    {Property::Ry, "ry", false, "", "auto", isSize},
    {Property::D, "d", false, "", "none", isCalls},
    {Property::AnimationName, "animation-name", false, "", "", isAnything},
    {Property::AnimationIterationCount, "animation-iteration-count", false, "1", "", isAnything},
    {Property::AnimationFillMode, "animation-fill-mode", false, "none", "", isAnything},
    {Property::AnimationDirection, "animation-direction", false, "normal", "", isAnything},
}};

static_assert(std::ranges::all_of(kPropertyRows, [](const PropertyRow& row) {
  return &row == &kPropertyRows[static_cast<size_t>(row.property)];
}));

constexpr std::pair<std::string_view, Property> kPropertyAliases[] = {
    {"mask-image", Property::Mask},
    {"-webkit-mask", Property::Mask},
    {"-webkit-mask-image", Property::Mask},
    {"-webkit-clip-path", Property::ClipPath},
    {"-webkit-filter", Property::Filter},
    {"-webkit-opacity", Property::Opacity},
    {"-webkit-transform", Property::Transform},
    {"-webkit-transform-origin", Property::TransformOrigin},
    {"-webkit-writing-mode", Property::WritingMode},
    {"overflow-x", Property::Overflow},
    {"text-decoration-line", Property::TextDecoration},
    {"white-space-collapse", Property::WhiteSpace}};

// The functions, keywords and units of CSS values that our readers lack, in whole or in part.
constexpr std::string_view kUnreadWords =
    "attr env if round mod rem sin cos tan asin acos atan atan2 pow sqrt hypot log exp abs sign pi "
    "sibling-index sibling-count progress from color-mix contrast-color a98-rgb prophoto-rgb "
    "rec2020 xyz xyz-d50 xyz-d65 display-p3-linear perspective rotate3d matrix3d "
    "accentcolor accentcolortext activetext buttonborder highlight mark marktext selecteditem "
    "selecteditemtext visitedtext "
    "cap ic lh rlh rex rch rcap ric vi vb svw svh lvw lvh dvw dvh cqw cqh cqi cqb cqmin cqmax";

}  // namespace

bool hasUnreadCss(std::string_view value) {
  for (Scanner scanner(value); !scanner.atEnd(); scanner.skip(1)) {
    const bool isUnit = scanner.takeNumber().has_value();
    const std::string word = takeName(scanner);
    if (isAmong(word, kUnreadWords) && !(isUnit && word == "rem")) return true;
  }
  return false;
}

const PropertyRow& rowOf(Property property) { return kPropertyRows[static_cast<size_t>(property)]; }

const PropertyRow* findProperty(std::string_view name) {
  static const auto kByName = [] {
    std::unordered_map<std::string_view, const PropertyRow*> byName;
    for (const PropertyRow& row : kPropertyRows) byName[row.name] = &row;
    for (const auto& [alias, property] : kPropertyAliases) byName[alias] = &rowOf(property);
    return byName;
  }();
  const auto found = kByName.find(name);
  return found == kByName.end() ? nullptr : found->second;
}

Validity validityOf(Property property, std::string_view value) {
  const PropertyRow& row = rowOf(property);
  if (isAmong(value, row.keywords) || (row.accepts != nullptr && row.accepts(value))) {
    return Validity::Valid;
  }
  return row.accepts != nullptr && hasUnreadCss(value) ? Validity::Unread : Validity::Invalid;
}

}  // namespace offstage::renderer::svg
