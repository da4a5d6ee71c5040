#include "renderer/svg/style/animation.hpp"

#include <fmt/core.h>

#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/css/transforms.hpp"

namespace offstage::renderer::svg {
namespace {

bool isSameValue(std::string_view a, std::string_view b) {
  if (a == b || (parseCssColor(a) && parseCssColor(a) == parseCssColor(b))) return true;
  const std::optional<double> number = parseLength(a);
  return number && number == parseLength(b.empty() ? "0" : b);
}

Affine ownTransform(const Element& element, const Style& style) {
  const std::string_view css = style[Property::Transform];
  return (css.empty() ? parseTransformAttribute(element["transform"])
                      : parseTransformProperty(css, {1, 1}, {}))
      .value_or(Affine{});
}

// Dashes that march look much the same at any time.
bool showsMotion(std::string_view property) { return property != "stroke-dashoffset"; }

bool alreadyHas(const Element& element, const Style& style, const Setting& setting) {
  const PropertyRow* row = findProperty(setting.name);
  if (row != nullptr && row->property == Property::Transform) {
    return parseTransformProperty(setting.value, {1, 1}, {}) == ownTransform(element, style);
  }
  const std::string_view own = row != nullptr ? style[row->property] : "";
  return isSameValue(setting.value, own.empty() ? element[setting.name] : own);
}

void addKeyframes(const Element& element, const Style& style, const StyleSheet& sheet,
                  StillFrame& still) {
  constexpr size_t kMostAnimations = 16;
  const std::vector<std::string_view> names = splitAt(style[Property::AnimationName], ',');
  for (size_t i = 0; i < std::min(names.size(), kMostAnimations); ++i) {
    const auto found = sheet.keyframes.find(unquoted(names[i]));
    if (found == sheet.keyframes.end()) continue;
    const auto nth = [&](Property property) {
      const std::vector<std::string_view> values = splitAt(style[property], ',');
      return values[i % values.size()];
    };
    const std::string_view count = nth(Property::AnimationIterationCount);
    const std::string_view direction = nth(Property::AnimationDirection);
    bool backward = direction.ends_with("reverse");
    if (isKeyword(count, "infinite")) {
      for (const Setting& setting : backward ? found->second.last : found->second.first) {
        still.moves |= findProperty(setting.name) != nullptr && showsMotion(setting.name) &&
                       !alreadyHas(element, style, setting);
      }
    } else if (isAmong(nth(Property::AnimationFillMode), "forwards both")) {
      backward ^=
          direction.starts_with("alternate") && std::fmod(parseNumber(count).value_or(1), 2) == 0;
      const Settings& end = backward ? found->second.first : found->second.last;
      still.settled.insert(still.settled.end(), end.begin(), end.end());
    }
  }
}

std::optional<Affine> animatedTransform(const Element& animator, std::string_view value) {
  return parseTransformAttribute(
      fmt::format("{}({})", animator.find("type").value_or("translate"), value));
}

bool startsStill(const Element& element, const Style& style, const Element& animator) {
  if (animator.is("animateMotion")) return false;
  std::string_view first = splitAt(animator["values"], ';').front();
  if (first.empty()) first = animator[animator.is("set") ? "to" : "from"];
  if (first.empty() || !showsMotion(animator["attributeName"])) return true;
  if (!animator.is("animateTransform")) {
    return alreadyHas(element, style, {animator["attributeName"], first});
  }
  const Affine own = animator["additive"] == "sum" ? Affine{} : ownTransform(element, style);
  return animatedTransform(animator, first) == own;
}

void addFrozenValue(const Element& element, const Style& style, const Element& animator,
                    Cascade& cascade, StillFrame& still) {
  std::vector<std::string_view> values = splitAt(animator["values"], ';');
  std::erase(values, "");
  Setting last{animator["attributeName"], values.empty() ? animator["to"] : values.back()};
  const bool adds = animator["additive"] == "sum";
  const std::optional<Affine> step = animatedTransform(animator, last.value);
  if (animator.is("animateTransform") && last.name == "transform" && step) {
    const auto [a, b, c, d, e, f] = adds ? ownTransform(element, style) * *step : *step;
    last.value = cascade.keep(fmt::format("matrix({},{},{},{},{},{})", a, b, c, d, e, f));
  } else if (adds || last.value.empty() || findProperty(last.name) == nullptr) {
    still.moves |= last.value.empty() || !alreadyHas(element, style, last);
    return;
  }
  if (last.name == "d") last.value = cascade.keep(fmt::format("path('{}')", last.value));
  still.settled.push_back(last);
}

}  // namespace

bool isAnimator(const Element& element) {
  return element.inSvg && (element.name == "set" || element.name == "animate" ||
                           element.name == "animateTransform" || element.name == "animateMotion");
}

StillFrame stillFrameOf(const Element& element, const Style& style,
                        std::span<const Element* const> animators, Cascade& cascade) {
  StillFrame still;
  if (!style[Property::AnimationName].empty()) addKeyframes(element, style, cascade.sheet(), still);
  for (const Element* animator : animators) {
    const std::vector<std::string_view> begins =
        splitAt(animator->find("begin").value_or("0"), ';');
    const std::optional<double> begin = parseTime(begins.front());
    const bool follows = begins.front().find(".end") != std::string_view::npos;
    if (!begin && !follows) continue;  // It waits for an event.
    const bool endless = (*animator)["repeatCount"] == "indefinite" ||
                         (*animator)["repeatDur"] == "indefinite" || begins.size() > 1;
    if (endless) {
      still.moves |= begin && *begin <= 0 && !startsStill(element, style, *animator);
    } else if ((*animator)["fill"] == "freeze" || (animator->is("set") && !animator->find("dur"))) {
      addFrozenValue(element, style, *animator, cascade, still);
    }
  }
  return still;
}

}  // namespace offstage::renderer::svg
