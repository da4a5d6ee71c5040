#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/gradients/gradient_head.hpp"
#include "protocol/gradients/gradient_text.hpp"
#include "protocol/gradients/gradient_words.hpp"

namespace offstage::protocol {
namespace {

CssGradient gradientNamed(std::string_view name) {
  Scanner scanner(name);
  const bool repeat = scanner.take("repeating-");
  if (scanner.rest() == "linear-gradient") return {Gradient::Kind::Linear, repeat, 180};
  if (scanner.rest() == "radial-gradient") return {Gradient::Kind::Radial, repeat};
  if (scanner.rest() == "conic-gradient") return {Gradient::Kind::Conic, repeat};
  if (name.starts_with('-')) {
    failGradient(quote(name) + " measures its direction differently; use the form with no prefix");
  }
  failGradient(quote(name) +
               " is not linear-gradient, radial-gradient, conic-gradient or a repeating- one");
}

// A colour with up to two positions, or a position alone.
void addCssStops(std::span<const std::string> words, CssGradient& gradient) {
  const auto positionIn = gradient.kind == Gradient::Kind::Conic ? angleIn : lengthIn;
  std::vector<CssGradient::Stop>& stops = gradient.stops;
  const std::optional<CssColor> color = parseColorInItsSpace(words[0]);
  if (!color) {
    const std::optional<CssLength> hint = positionIn(words[0]);
    if (!hint) {
      failGradient(quote(words[0]) + " is not a colour" + didYouMean(nearestColorName(words[0])));
    }
    if (words.size() > 1) failGradient("a stop's colour must come before " + quote(words[0]));
    if (stops.empty() || !stops.back().color) failGradient("a hint must lie between two colours");
    return stops.push_back({std::nullopt, hint});
  }
  if (words.size() == 1) return stops.push_back({color, std::nullopt});
  for (const std::string& word : words.subspan(1)) {
    const std::optional<CssLength> position = positionIn(word);
    if (!position) failGradient(quote(word) + " is not a position; is a comma missing before it?");
    stops.push_back({color, position});
  }
  if (words.size() > 3) failGradient(quote(words[0]) + " has more than two positions");
}

}  // namespace

bool looksLikeGradient(std::string_view text) {
  constexpr std::string_view kMark = "gradient";
  const auto same = [](char c, char lower) { return (c | 0x20) == lower; };
  return !std::ranges::search(text, kMark, same).empty();
}

CssGradient parseGradient(std::string_view text) {
  const GradientWords words = splitGradient(text);
  CssGradient gradient = gradientNamed(words.name);
  std::span<const std::vector<std::string>> arguments = words.arguments;
  bool namesSpace = false;
  if (startsGradientHead(arguments[0][0])) {
    namesSpace = readGradientHead(arguments[0], gradient);
    arguments = arguments.subspan(1);
  }
  for (const std::vector<std::string>& argument : arguments) addCssStops(argument, gradient);
  if (gradient.stops.empty()) failGradient("it has no colours");
  if (!gradient.stops.back().color) failGradient("a hint must lie between two colours");

  const auto isModern = [](const CssGradient::Stop& stop) {
    return stop.color && !stop.color->legacy;
  };
  if (!namesSpace && std::ranges::any_of(gradient.stops, isModern))
    gradient.space = ColorSpace::Oklab;
  for (CssGradient::Stop& stop : gradient.stops) {
    if (stop.color) stop.color = convertColor(*stop.color, gradient.space);
  }
  return gradient;
}

}  // namespace offstage::protocol
