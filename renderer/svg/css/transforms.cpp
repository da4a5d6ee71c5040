#include "renderer/svg/css/transforms.hpp"

#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

Affine skewing(double xDegrees, double yDegrees) {
  return {1, std::tan(radians(yDegrees)), std::tan(radians(xDegrees)), 1, 0, 0};
}

// The steps that the attribute and the property share. Angles are in degrees.
std::optional<Affine> commonStep(std::string_view name, const std::vector<double>& v) {
  const size_t count = v.size();
  if (name == "matrix" && count == 6) return Affine{v[0], v[1], v[2], v[3], v[4], v[5]};
  if (count == 0 || count > 2) return {};
  if (name == "translate") return Affine::translation({v[0], count == 2 ? v[1] : 0});
  if (name == "scale") return Affine::scaling(v[0], v.back());
  if (count == 2) return {};
  if (name == "rotate") return Affine::rotation(v[0]);
  if (name == "skewx") return skewing(v[0], 0);
  if (name == "skewy") return skewing(0, v[0]);
  return {};
}

std::optional<Affine> propertyStep(std::string_view name, const std::vector<double>& v) {
  if (name == "matrix3d" && v.size() == 16 && v[3] == 0 && v[7] == 0 && v[15] == 1) {
    return Affine{v[0], v[1], v[4], v[5], v[12], v[13]};
  }
  if (name == "translate3d" && v.size() == 3) return Affine::translation({v[0], v[1]});
  if (name == "scale3d" && v.size() == 3) return Affine::scaling(v[0], v[1]);
  if (name == "skew" && v.size() <= 2) return skewing(v[0], v.size() == 2 ? v[1] : 0);
  if (v.size() != 1) return commonStep(name, v);
  if (name == "translatex") return Affine::translation({v[0], 0});
  if (name == "translatey") return Affine::translation({0, v[0]});
  if (name == "scalex") return Affine::scaling(v[0], 1);
  if (name == "scaley") return Affine::scaling(1, v[0]);
  if (name == "translatez" || name == "scalez") return Affine{};
  if (name == "rotatex") return Affine::scaling(1, Affine::rotation(v[0]).a);
  if (name == "rotatey") return Affine::scaling(Affine::rotation(v[0]).a, 1);
  return commonStep(name == "rotatez" ? "rotate" : name, v);
}

}  // namespace

std::optional<Affine> parseTransformAttribute(std::string_view text) {
  Affine total;
  Scanner scanner(text);
  for (scanner.skipSpaces(); !scanner.atEnd(); scanner.takeMark(",")) {
    std::string name = takeName(scanner);
    if (!scanner.takeMark("(")) return {};
    if (name == "skewX" || name == "skewY") name.back() += 'a' - 'A';
    std::vector<double> v;
    while (const std::optional<double> number = scanner.takeNumber()) {
      v.push_back(*number);
      scanner.takeMark(",");
    }
    std::optional<Affine> step = commonStep(name, v);
    if (name == "rotate" && v.size() == 3) {
      step = Affine::translation({v[1], v[2]}) * Affine::rotation(v[0]) *
             Affine::translation({-v[1], -v[2]});
    }
    if (!step || !scanner.take(")")) return {};
    total = total * *step;
  }
  return total;
}

std::optional<Affine> parseTransformProperty(std::string_view text, Size box, LengthBasis basis) {
  Affine total;
  if (isKeyword(text, "none")) return total;
  Scanner scanner(text);
  for (scanner.skipSpaces(); !scanner.atEnd(); scanner.skipSpaces()) {
    const std::optional<Call> call = takeCall(scanner);
    if (!call) return {};
    const bool moves = call->name.starts_with("translate");
    const bool turns = call->name.starts_with("rotate") || call->name.starts_with("skew");
    std::vector<double> v;
    for (const std::string_view argument : splitAt(call->arguments, ',')) {
      basis.whole = v.empty() && call->name != "translatey" ? box.width : box.height;
      std::optional<double> value = parseNumber(argument);
      if (moves) value = parseLength(argument, basis);
      if (turns) value = parseAngle(argument);
      if (!value || ((moves || turns) && lacksUnit(argument))) return {};
      v.push_back(*value);
    }
    const std::optional<Affine> step = propertyStep(call->name, v);
    if (!step) return {};
    total = total * *step;
  }
  return total;
}

std::optional<Vec2> parsePosition(std::string_view text, Size box, LengthBasis basis) {
  std::vector<std::string_view> words = wordsOf(text);
  if (words.empty() || words.size() > 3) return {};
  words.resize(2, "center");
  if (isAmong(words[0], "top bottom") || isAmong(words[1], "left right")) {
    std::swap(words[0], words[1]);
  }
  const auto along = [&](std::string_view word, double side, const char* start, const char* end) {
    basis.whole = side;
    if (isKeyword(word, start)) word = "0";
    if (isKeyword(word, "center")) word = "50%";
    return parseLength(isKeyword(word, end) ? "100%" : word, basis);
  };
  const std::optional<double> x = along(words[0], box.width, "left", "right");
  const std::optional<double> y = along(words[1], box.height, "top", "bottom");
  if (!x || !y) return {};
  return Vec2{*x, *y};
}

}  // namespace offstage::renderer::svg
