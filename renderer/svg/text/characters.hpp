#pragma once

#include <deque>
#include <functional>

#include "renderer/svg/picture/measured_path.hpp"
#include "renderer/svg/style/styler.hpp"

namespace offstage::renderer::svg {

// What a WorkMeter says it was doing.
constexpr std::string_view kSettingText = "setting an SVG's text";
constexpr double kWorkPerCharacter = 1000;
constexpr double kWorkPerSpan = 10'000;

// A path that text follows.
struct TextTrack {
  MeasuredPath path;
  double start = 0;
};

// A text element, or an element inside one.
struct TextSpan {
  const Element* element;
  Style style;
  const TextSpan* parent = nullptr;
  std::shared_ptr<const TextTrack> track;
  // Its characters, with those of the spans inside it.
  size_t begin = 0;
  size_t end = 0;
  std::optional<double> length;  // Its textLength.
};

struct Character {
  char32_t code;
  const TextSpan* span;
  std::optional<double> x;
  std::optional<double> y;
  Vec2 shift;
  double rotation = 0;
};

struct TextContent {
  std::deque<TextSpan> spans;  // Each comes before those inside it.
  std::vector<Character> characters;
};

// Null if a textPath leads to no path.
using FindTrack = std::function<std::shared_ptr<const TextTrack>(const Element&, const Style&)>;

// What a text element says, with its spaces collapsed and its positions handed out.
TextContent contentOf(const Element& text, const Style& style, Size viewport, Styler& styler,
                      const FindTrack& findTrack, WorkMeter& meter);

}  // namespace offstage::renderer::svg
