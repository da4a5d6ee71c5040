#include "protocol/gradients/gradient_head.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/gradients/gradient_words.hpp"

namespace offstage::protocol {
namespace {

// In the order of CssGradient::Reach, and of HuePath.
constexpr std::string_view kReachNames[] = {"closest-side", "farthest-side", "closest-corner",
                                            "farthest-corner"};
constexpr std::string_view kHuePathNames[] = {"shorter", "longer", "increasing", "decreasing"};
// The near and far sides along x, and then along y.
constexpr std::string_view kSideNames[] = {"left", "right", "top", "bottom"};
constexpr std::string_view kOtherHeadWords[] = {"to",     "at",      "in",    "from",
                                                "circle", "ellipse", "center"};

std::optional<size_t> placeAmong(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find(names, word);
  return found == names.end() ? std::nullopt : std::optional<size_t>(found - names.begin());
}

class HeadReader {
 public:
  HeadReader(std::span<const std::string> words, CssGradient& gradient)
      : words_(words), gradient_(gradient) {}

  bool read() {
    bool namesSpace = takeSpace();
    if (gradient_.kind == Gradient::Kind::Linear) {
      takeDirection();
    } else {
      if (gradient_.kind == Gradient::Kind::Radial) takeShape();
      if (gradient_.kind == Gradient::Kind::Conic && take("from")) takeAngle();
      if (take("at")) takeCenter();
    }
    namesSpace = namesSpace || takeSpace();
    if (!words_.empty()) failGradient(quote(next()) + " is out of place in " + form());
    return namesSpace;
  }

 private:
  std::string form() const {
    constexpr const char* kForms[] = {"linear-gradient(ANGLE or to SIDE, STOPS)",
                                      "radial-gradient(SHAPE SIZE at X Y, STOPS)",
                                      "conic-gradient(from ANGLE at X Y, STOPS)"};
    return kForms[static_cast<size_t>(gradient_.kind)];
  }

  std::string_view next() const { return words_.empty() ? std::string_view() : words_.front(); }

  // Steps over the word if it gave a value.
  template <typename T>
  T taken(T value) {
    if (value) words_ = words_.subspan(1);
    return value;
  }
  bool take(std::string_view word) { return taken(next() == word); }
  std::optional<size_t> takeAmong(std::span<const std::string_view> names) {
    return taken(placeAmong(names, next()));
  }

  bool takeSpace() {
    if (!take("in")) return false;
    const std::optional<ColorSpace> space = taken(colorSpaceNamed(next()));
    if (!space) {
      failGradient("the colour space " + quote(next()) +
                   " is not one of srgb, srgb-linear, display-p3, xyz, xyz-d50, xyz-d65, hsl, hwb, "
                   "lab, lch, oklab and oklch");
    }
    gradient_.space = *space;
    if (const std::optional<size_t> path = takeAmong(kHuePathNames)) {
      if (!hueIndexOf(*space)) failGradient("only hsl, hwb, lch and oklch have a hue");
      if (!take("hue")) failGradient("\"hue\" must follow " + quote(kHuePathNames[*path]));
      gradient_.huePath = static_cast<HuePath>(*path);
    }
    return true;
  }

  void takeAngle() {
    const bool percentage = next().find('%') != std::string_view::npos;
    const std::optional<CssLength> angle = percentage ? std::nullopt : taken(angleIn(next()));
    if (!angle) failGradient(quote(next()) + " is not an angle, such as 45deg, in " + form());
    gradient_.angle = 360 * angle->part;
  }

  void takeDirection() {
    if (words_.empty() || next() == "in") return;
    if (!take("to")) return takeAngle();
    Vec2 towards;
    while (const std::optional<size_t> side = takeAmong(kSideNames)) {
      double& along = *side < 2 ? towards.x : towards.y;
      if (along != 0) failGradient("\"to\" has two sides on one axis");
      along = *side % 2 == 0 ? -1 : 1;
    }
    if (towards == Vec2{}) failGradient("\"to\" needs top, right, bottom or left");
    if (towards.x != 0 && towards.y != 0) gradient_.corner = towards;
    gradient_.angle = towards.x != 0 ? 90 * towards.x : 90 + 90 * towards.y;
  }

  void takeShape() {
    constexpr std::string_view kShapes[] = {"circle", "ellipse"};
    std::optional<size_t> shape = takeAmong(kShapes);
    std::vector<CssLength> radii;
    if (const std::optional<size_t> reach = takeAmong(kReachNames)) {
      gradient_.reach = static_cast<CssGradient::Reach>(*reach);
    } else {
      while (const std::optional<CssLength> radius = taken(lengthIn(next()))) {
        if (std::max(radius->pixels, radius->part) <= 0 && *radius != CssLength{}) {
          failGradient("a radius cannot be negative");
        }
        radii.push_back(*radius);
      }
    }
    if (!shape) shape = takeAmong(kShapes);
    gradient_.circle = shape ? *shape == 0 : radii.size() == 1;
    if (radii.empty()) return;
    if (radii.size() != (gradient_.circle ? 1 : 2) || (gradient_.circle && radii[0].part != 0)) {
      failGradient("a circle has one radius in px, and an ellipse two in px or %");
    }
    gradient_.radii = {radii.front(), radii.back()};
  }

  // One or two values, or two sides that each have an offset.
  void takeCenter() {
    struct Value {
      std::optional<size_t> side;
      std::optional<CssLength> length;  // With neither, it is "center".
    };
    std::vector<Value> values;
    while (!words_.empty() && next() != "in") {
      Value& value = values.emplace_back(Value{takeAmong(kSideNames)});
      if (!value.side) value.length = taken(lengthIn(next()));
      if (!value.side && !value.length && !take("center")) failCenter();
    }
    if (values.size() == 4) {
      if (!values[0].side || !values[1].length || !values[2].side || !values[3].length)
        failCenter();
      values = {{values[0].side, values[1].length}, {values[2].side, values[3].length}};
    }
    if (values.size() == 1) values.emplace_back();
    if (values.size() != 2) failCenter();
    // Keywords may come in either order.
    const auto isOn = [](const Value& value, size_t axis) {
      return value.side && *value.side / 2 == axis;
    };
    const auto isKeyword = [](const Value& value) { return value.side || !value.length; };
    if ((isOn(values[0], 1) || isOn(values[1], 0)) && std::ranges::all_of(values, isKeyword)) {
      std::swap(values[0], values[1]);
    }
    for (size_t axis = 0; axis < 2; ++axis) {
      const auto& [side, length] = values[axis];
      if (isOn(values[axis], 1 - axis)) failCenter();
      const CssLength offset = length.value_or(CssLength{0, side ? 0 : 0.5});
      const bool fromFarSide = side && *side % 2 == 1;
      gradient_.center[axis] = fromFarSide ? CssLength{-offset.pixels, 1 - offset.part} : offset;
    }
  }

  [[noreturn]] static void failCenter() {
    failGradient(R"("at" needs a place such as "top left", "30% 20px" or "right 8px bottom 8px")");
  }

  std::span<const std::string> words_;
  CssGradient& gradient_;
};

}  // namespace

bool startsGradientHead(std::string_view word) {
  return placeAmong(kOtherHeadWords, word) || placeAmong(kReachNames, word) ||
         placeAmong(kSideNames, word) || word.starts_with("calc(") || Scanner(word).takeNumber();
}

bool readGradientHead(std::span<const std::string> words, CssGradient& gradient) {
  return HeadReader(words, gradient).read();
}

}  // namespace offstage::protocol
