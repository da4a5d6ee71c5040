#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "protocol/base/place.hpp"
#include "protocol/model/paint.hpp"

namespace offstage::protocol {

enum class FontStyle { Normal, Italic };
enum class TextAlign { Start, Left, Center, Right, End };
enum class VerticalAlign { Top, Middle, Bottom };
enum class TextOverflow { Visible, Clip, Ellipsis, Shrink };
enum class TextDirection { Auto, LeftToRight, RightToLeft };

// A run of text in one style. The reader has already filled in what it inherits from its text.
struct Span {
  std::string_view text;
  std::vector<std::string_view> families;  // Empty for the default.
  std::optional<double> size;              // Absent: 16, or a bitmap font's own.
  int weight = 400;
  FontStyle fontStyle = FontStyle::Normal;
  double letterSpacing = 0;
  std::string_view lang;
  Style style;  // With no fill: black, or white for a bitmap font.
};

struct LineHeight {
  double value = 0;
  bool relative = false;  // A factor on the font size, from "140%"; otherwise pixels.
};

struct Text {
  std::vector<Span> spans;  // At least one.
  std::optional<LineHeight> lineHeight;
  TextAlign align = TextAlign::Start;
  VerticalAlign verticalAlign = VerticalAlign::Top;
  std::optional<int> maxLines;
  TextOverflow overflow = TextOverflow::Visible;
  std::optional<double> size;  // The text's own, to which minSize relates.
  std::optional<double> minSize;
  TextDirection direction = TextDirection::Auto;
};

// An entry of a document's `fonts`.
struct FontDeclaration {
  std::string_view family;
  std::string_view src;
  std::optional<int> weight;  // Absent: what the file says.
  std::optional<FontStyle> style;
  Place place;
};

}  // namespace offstage::protocol
