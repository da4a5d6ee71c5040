#include <cctype>
#include <cmath>

#include "protocol/base/color.hpp"
#include "protocol/filters/filter_text.hpp"
#include "protocol/gradients/gradient_text.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

void checkChannels(const Color& color) {
  for (const float channel : {color.r, color.g, color.b, color.a}) {
    require(channel >= 0 && channel <= 1, "channels are from 0 to 1");
  }
}

void checkGradient(const CssGradient& gradient) {
  const auto& stops = gradient.stops;
  require(!stops.empty() && stops.front().color && stops.back().color, "it ends in colours");
  require(std::isfinite(gradient.angle + gradient.center[0].of(1) + gradient.center[1].of(1)),
          "its angle and centre are finite");
  for (size_t i = 0; i < stops.size(); ++i) {
    const auto& [color, position] = stops[i];
    require(color || (position && stops[i + 1].color), "a hint lies between two colours");
    require(!position || std::isfinite(position->of(1)), "positions are finite");
    if (!color) continue;
    require(color->space == gradient.space, "colours are in its space");
    checkChannels(clipToSrgb(mixColors(stops[0].color.value(), *color, 0.3, gradient.huePath)));
  }
}

// A line break separates two gradients, which are also mixed.
void fuzzGradients(std::string_view input) {
  const std::string_view first = input.substr(0, input.find('\n'));
  if (refusalOf([&] { checkGradient(parseGradient(first)); })) return;
  for (const double part : {0.5, -2.0}) {
    const std::optional<std::string> mixed = mixGradients(first, input.substr(first.size()), part);
    if (mixed) checkGradient(parseGradient(*mixed));
  }
}

// A line break separates two lists, which are also mixed.
void fuzzFilters(std::string_view input) {
  const std::string_view first = input.substr(0, input.find('\n'));
  const auto check = [](std::string_view text) {
    for (const FilterStep& step : parseFilter(text)) {
      require(std::isfinite(step.amount + step.offset.x + step.offset.y), "numbers are finite");
      require(step.amount >= 0 || step.kind == FilterStep::Kind::HueRotate, "amounts are from 0");
      checkChannels(step.color);
      checkChannels(step.light);
    }
  };
  if (refusalOf([&] { check(first); })) return;
  for (const double part : {0.5, -2.0}) {
    const std::optional<std::string> mixed = mixFilters(first, input.substr(first.size()), part);
    if (mixed) check(*mixed);
  }
}

}  // namespace

void fuzzColor(std::string_view input) {
  const std::optional<Color> color = parseColor(input);
  std::string shouted = " ";
  for (const unsigned char c : input) shouted += static_cast<char>(std::toupper(c));
  require(parseColor(shouted + "\r\n") == color, "case and outer spaces make no difference");
  if (color) checkChannels(*color);
  fuzzFilters(input);
  if (looksLikeGradient(input)) fuzzGradients(input);
}

}  // namespace offstage
