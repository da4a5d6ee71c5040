#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/base/place.hpp"
#include "protocol/model/box.hpp"
#include "protocol/model/paint.hpp"

namespace offstage::protocol {

enum class FontStyle { Normal, Italic };
enum class TextAlign { Start, Left, Center, Right, End, Justify };
enum class VerticalAlign { Top, Middle, Bottom };
enum class TextOverflow { Visible, Clip, Ellipsis, Shrink };
enum class TextDirection { Auto, LeftToRight, RightToLeft };
enum class TextCase { None, Upper, Lower, Title };
enum class TextWrap { Off, Fill, Balance };
enum class WordBreak { Normal, KeepAll, BreakAll };

// The name of an OpenType feature or axis.
using FontTag = std::array<char, 4>;

struct FeatureSetting {
  FontTag tag{};
  uint32_t value = 1;
};

struct AxisSetting {
  FontTag tag{};
  std::optional<double> value;  // Absent: the font size, for "opsz": "auto".
};

struct TextDecoration {
  struct Lines {
    bool under = true;
    bool over = false;
    bool through = false;
  };

  Lines lines;
  std::optional<Paint> fill;        // Absent: that of the glyphs.
  std::optional<double> thickness;  // These two are the font's if absent.
  std::optional<double> offset;     // From the baseline down to the top of an underline.
};

struct TextBackground {
  Paint fill;
  Radii radii{};
  Insets padding;  // Left and right take room in each line.
};

struct InlineImage {
  Place place;
  std::string_view src;
  std::optional<double> width;  // One alone keeps the aspect. With neither it is 1 em high.
  std::optional<double> height;
  bool filled = false;  // Its span has a fill of its own, which paints the image's alpha.
};

struct BaselineShift {
  enum class Kind { Pixels, Super, Sub };

  Kind kind = Kind::Pixels;
  double pixels = 0;  // Up.
};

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
  TextCase textCase = TextCase::None;
  std::vector<FeatureSetting> features;
  std::vector<AxisSetting> axes;
  BaselineShift baseline;
  // These are null if it has none.
  std::shared_ptr<const TextDecoration> decoration;
  std::shared_ptr<const TextBackground> background;  // Not inherited: it lies over the text's.
  std::shared_ptr<const InlineImage> image;          // In place of `text`.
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
  TextWrap wrap = TextWrap::Fill;
  WordBreak wordBreak = WordBreak::Normal;
  std::shared_ptr<const TextDecoration> decoration;  // Shared with the spans that inherit it.
  std::shared_ptr<const TextBackground> background;
};

// An entry of a document's `fonts`.
struct FontDeclaration {
  std::string_view family;
  std::string_view src;
  std::optional<int> weight;  // Absent: what the file says.
  std::optional<FontStyle> style;
  Place place;
  std::string_view page;  // Empty: the files that a bitmap font names.
};

}  // namespace offstage::protocol
