#pragma once

#include <cstdint>
#include <string_view>

// The CSS properties that are drawn.
namespace offstage::renderer::svg {

// clang-format off
enum class Property : uint8_t {
  // These are inherited.
  Color, Visibility, Fill, FillOpacity, FillRule, ClipRule, PaintOrder,
  Stroke, StrokeOpacity, StrokeWidth, StrokeLinecap, StrokeLinejoin, StrokeMiterlimit,
  StrokeDasharray, StrokeDashoffset, MarkerStart, MarkerMid, MarkerEnd,
  ShapeRendering, ImageRendering, ColorInterpolation, ColorInterpolationFilters,
  FontFamily, FontSize, FontStyle, FontWeight, FontKerning, FontFeatureSettings,
  FontVariantCaps, FontVariantLigatures, FontVariantNumeric, FontVariantEastAsian,
  FontVariantPosition,
  LetterSpacing, WordSpacing, TextAnchor, DominantBaseline, Direction, WritingMode,
  TextOrientation, WhiteSpace, TextTransform, TextShadow, Language, ColorScheme,
  // The rest are not.
  Display, Opacity, Overflow, ClipPath, Mask, MaskType, Filter, MixBlendMode, Isolation,
  Transform, TransformOrigin, TransformBox, Translate, Rotate, Scale, VectorEffect,
  StopColor, StopOpacity, FloodColor, FloodOpacity, LightingColor, BackgroundColor,
  BorderRadius, AlignmentBaseline, BaselineShift, TextDecoration, UnicodeBidi,
  X, Y, Width, Height, Cx, Cy, R, Rx, Ry, D,
  AnimationName, AnimationIterationCount, AnimationFillMode, AnimationDirection,
  Count
};
// clang-format on

constexpr size_t kPropertyCount = static_cast<size_t>(Property::Count);
constexpr size_t kInheritedCount = static_cast<size_t>(Property::Display);

struct PropertyRow {
  Property property;
  std::string_view name;
  bool isAttribute;  // It may also be written as one.
  std::string_view initial;
  std::string_view keywords;
  bool (*accepts)(std::string_view) = nullptr;  // The values other than keywords.
};

const PropertyRow& rowOf(Property property);
// `name` is in lower case. Null if it is not drawn.
const PropertyRow* findProperty(std::string_view name);

enum class Validity {
  Valid,
  Invalid,  // A browser skips it too.
  Unread,   // It uses CSS that a browser knows and we do not.
};

Validity validityOf(Property property, std::string_view value);

// For a value that could not be read: whether a browser might have read it.
bool hasUnreadCss(std::string_view value);

}  // namespace offstage::renderer::svg
