#include "protocol/animation/mix_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "protocol/base/color.hpp"
#include "protocol/base/quantity.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/filters/filter_text.hpp"
#include "protocol/gradients/gradient_text.hpp"

namespace offstage::protocol {
namespace {

class Mixer {
 public:
  Mixer(double fraction, const Traits& traits, JsonBuilder& builder)
      : fraction_(fraction), traits_(traits), builder_(builder) {}

  std::optional<Json> mix(const Json& from, const Json& to) {
    if (from.kind() == Json::Kind::Array || to.kind() == Json::Kind::Array) {
      return mixArrays(from, to);
    }
    if (isAuto(from) && isAuto(to)) return from;  // So that the rest of its array moves.
    const bool hasString = from.kind() == Json::Kind::String || to.kind() == Json::Kind::String;
    if (hasString && traits_.units) return mixQuantities(from, to);
    if (from.kind() != to.kind()) return std::nullopt;
    if (from.kind() == Json::Kind::String && traits_.colors) return mixCss(from, to);
    if (from.kind() != Json::Kind::Number) return std::nullopt;
    Json number = from;
    JsonBuilder::setInterpolated(number, between(from.number(), to.number()));
    return number;
  }

 private:
  double between(double from, double to) const { return std::lerp(from, to, fraction_); }

  Json withText(Json json, std::string_view text) {
    JsonBuilder::setString(json, builder_.keep(text));
    return json;
  }

  // A number stands for an array of itself.
  std::optional<Json> mixArrays(const Json& from, const Json& to) {
    Json array = from.kind() == Json::Kind::Array ? from : to;
    const size_t size = array.items().size();
    for (const Json* end : {&from, &to}) {
      const bool matches = end->kind() == Json::Kind::Array && end->items().size() == size;
      if (!matches && end->kind() != Json::Kind::Number) return std::nullopt;
    }
    const auto itemOf = [](const Json& end, size_t i) -> const Json& {
      return end.kind() == Json::Kind::Array ? end.items()[i] : end;
    };
    const std::span<Json> items = builder_.allocate(size);
    for (size_t i = 0; i < size; ++i) {
      const std::optional<Json> item = mix(itemOf(from, i), itemOf(to, i));
      if (!item) return std::nullopt;
      items[i] = *item;
    }
    JsonBuilder::setArray(array, items);
    return array;
  }

  // The number 0 goes with any unit. An overshoot stops at 0, unless a key is below that.
  std::optional<Json> mixQuantities(const Json& from, const Json& to) {
    const auto quantityOf = [](const Json& end) -> std::optional<Quantity> {
      if (end.kind() == Json::Kind::String) return parseQuantity(end.string());
      if (end.kind() == Json::Kind::Number && end.number() == 0) return Quantity{};
      return std::nullopt;
    };
    const std::optional<Quantity> a = quantityOf(from);
    const std::optional<Quantity> b = quantityOf(to);
    if (!a || !b || (!a->unit.empty() && !b->unit.empty() && a->unit != b->unit)) return {};
    const double least = std::min(a->number, b->number) < 0 ? -kLargestNumber : 0;
    const double number = std::clamp(between(a->number, b->number), least, kLargestNumber);
    return withText(from, fmt::format("{}{}", number, a->unit.empty() ? b->unit : a->unit));
  }

  // A colour, a gradient or a filter list.
  std::optional<Json> mixCss(const Json& from, const Json& to) {
    if (const std::optional<Json> color = mixColors(from, to)) return color;
    std::optional<std::string> text = mixGradients(from.string(), to.string(), fraction_);
    if (!text) text = mixFilters(from.string(), to.string(), fraction_);
    return text ? std::optional(withText(from, *text)) : std::nullopt;
  }

  // Premultiplied, as in CSS. An overshoot is clamped.
  std::optional<Json> mixColors(const Json& from, const Json& to) {
    const std::optional<Color> a = parseColor(from.string());
    const std::optional<Color> b = parseColor(to.string());
    if (!a || !b) return std::nullopt;
    const double alpha = between(a->a, b->a);
    const auto clamped = [](double part) { return static_cast<float>(std::clamp(part, 0.0, 1.0)); };
    // By way of 0 to 255, so that it rounds as the same colour does when it is written as rgb().
    const auto channel = [&](double first, double second) {
      return clamped(alpha > 0 ? 255 * between(first * a->a, second * b->a) / alpha / 255 : 0);
    };
    Json color = from;
    builder_.setMixedColor(
        color, {channel(a->r, b->r), channel(a->g, b->g), channel(a->b, b->b), clamped(alpha)});
    return color;
  }

  double fraction_;
  const Traits& traits_;
  JsonBuilder& builder_;
};

}  // namespace

std::optional<Json> mixValues(const Json& from, const Json& to, double fraction,
                              const Traits& traits, JsonBuilder& builder) {
  return Mixer(fraction, traits, builder).mix(from, to);
}

}  // namespace offstage::protocol
