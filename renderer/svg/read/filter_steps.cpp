#include "renderer/svg/read/filter_steps.hpp"

#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {

Filter filterOf(const Rect& region) { return {{Primitive{Drawing{}, {}, region}}}; }

size_t addStep(Filter& filter, const Primitive& like, Effect effect, std::vector<size_t> inputs) {
  filter.primitives.push_back({std::move(effect), std::move(inputs), like.region, like.linear});
  return filter.primitives.size() - 1;
}

std::optional<DropShadow> parseShadow(std::string_view text, const Style& style,
                                      const Scope& scope) {
  Color color = style.currentColor;
  std::vector<double> lengths;
  for (const std::string_view word : wordsOf(text)) {
    const std::optional<Color> named = parseCssColor(word, style.currentColor);
    const auto length = named ? std::nullopt : scope.length(word, style, Scope::Axis::X);
    if ((!length && !named) || word.ends_with('%')) return {};
    if (length) lengths.push_back(*length);
    color = named.value_or(color);
  }
  if (lengths.size() == 2) lengths.push_back(0);
  if (lengths.size() != 3 || lengths[2] < 0) return {};
  return DropShadow{{lengths[0], lengths[1]}, {lengths[2], lengths[2]}, color};
}

Rect reachOf(const DropShadow& shadow, const Rect& ink) {
  return ink.united(ink.moved(shadow.offset.x, shadow.offset.y)).inflated(3 * shadow.sigma.x);
}

size_t addShadow(Filter& filter, const Primitive& like, const DropShadow& shadow) {
  // Alpha is the same in either colour space, so no step need convert it.
  const Primitive plain{.region = like.region};
  const Primitive unbounded{.region = filter.primitives.front().region};
  size_t shape = addStep(filter, unbounded, AlphaOnly{}, {like.inputs.front()});
  shape = addStep(filter, unbounded, Blur{shadow.sigma}, {shape});
  shape = addStep(filter, plain, Offset{shadow.offset}, {shape});
  return addStep(filter, plain, Stack{Blend::In},
                 {shape, addStep(filter, plain, Flood{shadow.color}, {})});
}

}  // namespace offstage::renderer::svg
