#include "renderer/svg/css/colors.hpp"

#include <array>

#include "protocol/base/color_spaces.hpp"
#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr std::pair<std::string_view, std::string_view> kSystemColors[] = {
    {"canvas field window background menu highlighttext", "#fff"},
    {"canvastext fieldtext buttontext windowtext menutext captiontext infotext", "#000"},
    {"buttonface threedface buttonshadow", "#efefef"},
    {"graytext", "#808080"},
    {"linktext", "#00e"}};

// A colour function with calc() among its arguments.
std::optional<Color> calculatedColor(const Call& call) {
  std::string plain = call.name + '(';
  for (Scanner scanner(call.arguments); !scanner.atEnd();) {
    const std::string_view word = takeUntilOutside(scanner, " ,/");
    std::optional<double> number = word.ends_with(')') ? parseNumber(word, 100) : std::nullopt;
    if (!number && word.ends_with(')')) number = parseAngle(word);
    plain += number ? std::to_string(*number) + (word.find('%') == word.npos ? "" : "%")
                    : std::string(word);
    plain += scanner.rest().substr(0, 1);
    scanner.skip(1);
  }
  return parseColor(plain + ')');
}

std::optional<Color> nestedColor(std::string_view text, Color current, int depth);

// In sRGB only, unless one side is transparent, which every space mixes alike.
std::optional<Color> mixedColor(const std::vector<std::string_view>& arguments, Color current,
                                int depth) {
  if (arguments.size() != 3) return {};
  std::array<std::optional<Color>, 2> colors;
  std::array<std::optional<double>, 2> shares;
  for (size_t i = 0; i < 2; ++i) {
    for (const std::string_view word : wordsOf(arguments[i + 1])) {
      if (const std::optional<double> share = parseNumber(word)) {
        shares[i] = std::clamp(*share, 0.0, 1.0);
      } else {
        colors[i] = nestedColor(word, current, depth + 1);
      }
    }
    if (!colors[i]) return {};
  }
  const Color a = *colors[0];
  const Color b = *colors[1];
  if (!isKeyword(arguments[0], "in srgb") && a.a > 0 && b.a > 0) return {};
  const double first = shares[0].value_or(1 - shares[1].value_or(0.5));
  const double second = shares[1].value_or(1 - first);
  const double alpha = first * a.a + second * b.a;
  if (alpha <= 0) return Color{};
  const auto mix = [&](float x, float y) { return (first * a.a * x + second * b.a * y) / alpha; };
  return clipToSrgb({ColorSpace::Srgb,
                     {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b)},
                     alpha / std::max(1.0, first + second)});
}

std::optional<Color> nestedColor(std::string_view text, Color current, int depth) {
  if (const std::optional<Color> plain = parseColor(text)) return plain;
  if (isKeyword(text, "currentcolor")) return current;
  for (const auto& [names, color] : kSystemColors) {
    if (isAmong(text, names)) return parseColor(color);
  }
  const std::optional<Call> call = depth < kDeepestCss ? asCall(text) : std::nullopt;
  if (!call) return {};
  const std::vector<std::string_view> arguments = splitAt(call->arguments, ',');
  if (call->name == "color-mix") return mixedColor(arguments, current, depth);
  if (call->name == "light-dark") return nestedColor(arguments.front(), current, depth + 1);
  return calculatedColor(*call);
}

}  // namespace

std::optional<Color> parseCssColor(std::string_view text, Color current) {
  return nestedColor(withoutOuterSpaces(text), current, 0);
}

}  // namespace offstage::renderer::svg
