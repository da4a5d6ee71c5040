#include "renderer/svg/css/colors.hpp"

#include <array>

#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

using Channels = std::array<double, 3>;
using ChannelMatrix = std::array<Channels, 3>;

// Each leads to linear sRGB, except for the one that names another goal.
constexpr ChannelMatrix kFromDisplayP3{
    {{1.224940, -0.224940, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}}};
constexpr ChannelMatrix kFromXyzD50{{{3.134136, -1.617386, -0.490662},
                                     {-0.978795, 1.916254, 0.033443},
                                     {0.071955, -0.228977, 1.405386}}};
constexpr ChannelMatrix kFromCones{{{4.076742, -3.307712, 0.230970},
                                    {-1.268438, 2.609757, -0.341319},
                                    {-0.004196, -0.703419, 1.707615}}};
constexpr ChannelMatrix kOklabToCones{
    {{1, 0.396338, 0.215804}, {1, -0.105561, -0.063854}, {1, -0.089484, -1.291486}}};

constexpr std::pair<std::string_view, std::string_view> kSystemColors[] = {
    {"canvas field window background menu highlighttext", "#fff"},
    {"canvastext fieldtext buttontext windowtext menutext captiontext infotext", "#000"},
    {"buttonface threedface buttonshadow", "#efefef"},
    {"graytext", "#808080"},
    {"linktext", "#00e"}};

Channels multiplied(const ChannelMatrix& matrix, const Channels& v) {
  Channels result{};
  for (size_t i = 0; i < 3; ++i) {
    result[i] = matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2];
  }
  return result;
}

Channels toLinear(Channels channels) {
  for (double& c : channels) c = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
  return channels;
}

Channels fromLinear(Channels channels) {
  for (double& c : channels) c = c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
  return channels;
}

Channels fromOklab(const Channels& lab) {
  Channels cones = multiplied(kOklabToCones, lab);
  for (double& cone : cones) cone = cone * cone * cone;
  return fromLinear(multiplied(kFromCones, cones));
}

Channels fromLab(const Channels& lab) {
  const auto expand = [](double f) {
    return f > 6.0 / 29 ? f * f * f : (116 * f - 16) * 27 / 24389;
  };
  const double y = (lab[0] + 16) / 116;
  return fromLinear(multiplied(kFromXyzD50, {0.964296 * expand(y + lab[1] / 500), expand(y),
                                             0.825105 * expand(y - lab[2] / 200)}));
}

Channels fromHwb(const Channels& hwb) {
  const double white = hwb[1] / 100;
  const double black = hwb[2] / 100;
  const auto channel = [&](double twelfths) {
    if (white + black >= 1) return white / (white + black);
    const double turns = hwb[0] / 360 + twelfths / 12;
    const double k = 12 * (turns - std::floor(turns));
    return (1 - std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0)) / 2 * (1 - white - black) + white;
  };
  return {channel(0), channel(8), channel(4)};
}

Channels fromPolar(const Channels& lch) {
  return {lch[0], lch[1] * std::cos(radians(lch[2])), lch[1] * std::sin(radians(lch[2]))};
}

struct ColorSpace {
  std::string_view name;
  Channels wholes;  // What 100% is. Zero for a hue.
  Channels (*toSrgb)(const Channels&);
};

constexpr ColorSpace kColorSpaces[] = {
    {"srgb", {1, 1, 1}, [](const Channels& c) { return c; }},
    {"srgb-linear", {1, 1, 1}, [](const Channels& c) { return fromLinear(c); }},
    {"display-p3",
     {1, 1, 1},
     [](const Channels& c) { return fromLinear(multiplied(kFromDisplayP3, toLinear(c))); }},
    {"hwb", {0, 100, 100}, fromHwb},
    {"lab", {100, 125, 125}, fromLab},
    {"lch", {100, 150, 0}, [](const Channels& c) { return fromLab(fromPolar(c)); }},
    {"oklab", {1, 0.4, 0.4}, fromOklab},
    {"oklch", {1, 0.4, 0}, [](const Channels& c) { return fromOklab(fromPolar(c)); }}};

Color clippedColor(const Channels& rgb, double alpha) {
  const auto clip = [](double c) { return c > 0 ? static_cast<float>(std::min(c, 1.0)) : 0.F; };
  return {clip(rgb[0]), clip(rgb[1]), clip(rgb[2]), clip(alpha)};
}

std::optional<Color> colorInSpace(const Call& call) {
  const std::vector<std::string_view> halves = splitAt(call.arguments, '/');
  const std::vector<std::string_view> words = wordsOf(halves.front());
  const size_t first = call.name == "color" ? 1 : 0;
  const std::optional<double> alpha = halves.size() == 2 ? parseNumber(halves[1]) : 1;
  if (words.size() != first + 3 || halves.size() > 2 || !alpha) return {};
  for (const ColorSpace& space : kColorSpaces) {
    if (!isKeyword(first == 1 ? words[0] : call.name, space.name)) continue;
    Channels channels{};
    for (size_t i = 0; i < 3; ++i) {
      const std::string_view word = isKeyword(words[first + i], "none") ? "0" : words[first + i];
      const auto value =
          space.wholes[i] == 0 ? parseAngle(word) : parseNumber(word, space.wholes[i]);
      if (!value) return {};
      channels[i] = *value;
    }
    return clippedColor(space.toSrgb(channels), *alpha);
  }
  return {};
}

// rgb() and hsl(), with calc() among their arguments.
std::optional<Color> calculatedColor(const Call& call) {
  std::string plain = call.name + '(';
  for (Scanner scanner(call.arguments); !scanner.atEnd();) {
    const std::string_view word = scanner.rest().substr(0, findOutside(scanner.rest(), " ,/"));
    const std::optional<double> number =
        word.ends_with(')') ? parseNumber(word, 100) : std::nullopt;
    plain += number ? std::to_string(*number) + (word.find('%') == word.npos ? "" : "%")
                    : std::string(word);
    plain += scanner.rest().substr(word.size(), 1);
    scanner.skip(word.size() + 1);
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
  return clippedColor({mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b)},
                      alpha / std::max(1.0, first + second));
}

std::optional<Color> nestedColor(std::string_view text, Color current, int depth) {
  if (const std::optional<Color> plain = parseColor(text)) return plain;
  if (isKeyword(text, "currentcolor")) return current;
  for (const auto& [names, color] : kSystemColors) {
    if (isAmong(text, names)) return parseColor(color);
  }
  const std::optional<Call> call = depth < kDeepestCss ? asCall(text) : std::nullopt;
  if (!call) return {};
  if (isAmong(call->name, "rgb rgba hsl hsla")) return calculatedColor(*call);
  const std::vector<std::string_view> arguments = splitAt(call->arguments, ',');
  if (call->name == "color-mix") return mixedColor(arguments, current, depth);
  if (call->name == "light-dark") return nestedColor(arguments.front(), current, depth + 1);
  return colorInSpace(*call);
}

}  // namespace

std::optional<Color> parseCssColor(std::string_view text, Color current) {
  return nestedColor(withoutOuterSpaces(text), current, 0);
}

}  // namespace offstage::renderer::svg
