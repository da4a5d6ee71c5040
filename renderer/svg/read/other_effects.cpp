#include <fmt/core.h>

#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/filter_steps.hpp"

namespace offstage::renderer::svg {
namespace {

// Writes an element for librsvg from numbers and keywords that have been checked. librsvg 2.54
// drops a whole element for one bad attribute, where a browser takes the default.
class TagWriter {
 public:
  explicit TagWriter(const Element& from) : from_(from) {}

  double number(std::string_view name, double otherwise, double least = -1e9,
                double most = 1e9) const {
    return std::clamp(parseNumber(from_[name]).value_or(otherwise), least, most);
  }

  template <typename Value>
  void set(std::string_view name, const Value& value) {
    attributes_ += fmt::format(R"( {}="{}")", name, value);
  }

  void copyNumber(std::string_view name, double otherwise, double least = -1e9, double most = 1e9) {
    set(name, number(name, otherwise, least, most));
  }

  void copyKeyword(std::string_view name, std::initializer_list<std::string_view> allowed) {
    if (std::ranges::count(allowed, from_[name]) > 0) set(name, from_[name]);
  }

  std::string element() const { return fmt::format("<{}{}/>", from_.name, attributes_); }

  OtherEffect effect(double reach, double reachInPixels, double workPerPixel,
                     std::string content = {}) const {
    return {std::string(from_.name), attributes_, std::move(content), reach,
            reachInPixels,           workPerPixel};
  }

 private:
  const Element& from_;
  std::string attributes_;
};

std::optional<OtherEffect> turbulenceOf(const Element& element, const Rect& region) {
  // Later octaves add less than a level.
  constexpr double kMostOctaves = 9;
  TagWriter tag(element);
  std::vector<double> frequency = leadingNumbers(element["baseFrequency"]);
  if (frequency.empty() || frequency.size() > 2) frequency = {0};
  if (frequency.front() < 0 || frequency.back() < 0) return {};
  tag.set("baseFrequency",
          fmt::format("{} {}", std::min(frequency.front(), 1e3), std::min(frequency.back(), 1e3)));
  const auto octaves = static_cast<int>(tag.number("numOctaves", 1, 0, kMostOctaves));
  tag.set("numOctaves", octaves);
  tag.set("seed", static_cast<int>(tag.number("seed", 0)));
  tag.copyKeyword("type", {"fractalNoise", "turbulence"});
  tag.copyKeyword("stitchTiles", {"stitch"});
  // Stitching depends on the whole tile, so all of it is made.
  const double reach = element["stitchTiles"] == "stitch" ? region.width() + region.height() : 0;
  return tag.effect(reach, 0, 10.0 + 20 * octaves);
}

std::optional<OtherEffect> convolutionOf(const Element& element) {
  TagWriter tag(element);
  std::vector<double> order = leadingNumbers(element["order"]);
  if (order.empty()) order = {3};
  const Vec2 size{std::trunc(order.front()), std::trunc(order.back())};
  const std::vector<double> kernel = leadingNumbers(element["kernelMatrix"]);
  const Vec2 target{std::trunc(tag.number("targetX", size.x / 2)),
                    std::trunc(tag.number("targetY", size.y / 2))};
  if (target.x < 0 || target.y < 0 || target.x >= size.x || target.y >= size.y ||
      size.x * size.y != static_cast<double>(kernel.size())) {
    return {};
  }
  std::string numbers;
  for (const double weight : kernel)
    numbers += fmt::format("{}{}", numbers.empty() ? "" : " ", weight);
  tag.set("order", fmt::format("{} {}", size.x, size.y));
  tag.set("kernelMatrix", numbers);
  tag.set("targetX", target.x);
  tag.set("targetY", target.y);
  if (tag.number("divisor", 0) != 0) tag.copyNumber("divisor", 1);
  tag.copyNumber("bias", 0);
  tag.copyKeyword("edgeMode", {"wrap", "none"});
  tag.copyKeyword("preserveAlpha", {"true"});
  return tag.effect(0, std::max(size.x, size.y), 5 + 2 * size.x * size.y);
}

OtherEffect displacementOf(const Element& element, const Affine& toUser) {
  TagWriter tag(element);
  const double scale = tag.number("scale", 0) * toUser.a;
  tag.set("scale", scale);
  tag.copyKeyword("xChannelSelector", {"R", "G", "B"});
  tag.copyKeyword("yChannelSelector", {"R", "G", "B"});
  return tag.effect(std::abs(scale) / 2, 1, 180);
}

std::string lightOf(const Element& light, const Affine& toUser) {
  TagWriter tag(light);
  const auto copyPoint = [&](const char* x, const char* y, const char* z) {
    const Vec2 point = toUser.apply({tag.number(x, 0), tag.number(y, 0)});
    tag.set(x, point.x);
    tag.set(y, point.y);
    tag.set(z, tag.number(z, 0) * Vec2{toUser.a, toUser.d}.length() / std::numbers::sqrt2);
  };
  if (light.is("feDistantLight")) {
    tag.copyNumber("azimuth", 0);
    tag.copyNumber("elevation", 0);
  } else {
    copyPoint("x", "y", "z");
  }
  if (light.is("feSpotLight")) {
    copyPoint("pointsAtX", "pointsAtY", "pointsAtZ");
    tag.copyNumber("specularExponent", 1, 1, 128);
    if (tag.number("limitingConeAngle", 0) != 0)
      tag.set("limitingConeAngle", std::abs(tag.number("limitingConeAngle", 0)));
  }
  return tag.element();
}

std::optional<OtherEffect> lightingOf(const Element& element, const Style& style,
                                      const Affine& toUser) {
  const auto light = std::ranges::find_if(element.children, [](const Element* child) {
    return child->is("feDistantLight") || child->is("fePointLight") || child->is("feSpotLight");
  });
  if (light == element.children.end()) return {};
  const auto level = [](double c) { return std::lround(255 * c); };
  const Color color = style.color(Property::LightingColor);
  TagWriter tag(element);
  tag.set("lighting-color",
          fmt::format("rgb({},{},{})", level(color.r), level(color.g), level(color.b)));
  tag.copyNumber(element.is("feDiffuseLighting") ? "diffuseConstant" : "specularConstant", 1, 0);
  if (element.is("feSpecularLighting")) tag.copyNumber("specularExponent", 1, 1, 128);
  OtherEffect effect = tag.effect(0, 2, 30, lightOf(**light, toUser));
  effect.surfaceScale = tag.number("surfaceScale", 1);
  return effect;
}

}  // namespace

std::optional<OtherEffect> otherEffectOf(const Element& element, const Style& style,
                                         const Rect& region, const Affine& toUser) {
  if (element.is("feTurbulence")) return turbulenceOf(element, region);
  if (element.is("feConvolveMatrix")) return convolutionOf(element);
  if (element.is("feDisplacementMap")) return displacementOf(element, toUser);
  return lightingOf(element, style, toUser);
}

}  // namespace offstage::renderer::svg
