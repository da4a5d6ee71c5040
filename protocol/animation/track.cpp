#include "protocol/animation/track.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "protocol/base/color.hpp"
#include "protocol/base/quantity.hpp"
#include "protocol/filters/filter_text.hpp"
#include "protocol/gradients/gradient_text.hpp"

namespace offstage::protocol {
namespace {

constexpr double kOnKey = 0.0005 + 1e-12;  // Seconds, and a little for rounding.

// Folds the time after the first key onto the keys.
double timeOnKeys(const Track& track, double time) {
  const double start = track.keys.front().time;
  const double length = track.keys.back().time - start;
  if (track.repeat == Repeat::None || time <= start || length == 0) return time;
  if (track.repeat == Repeat::PingPong) {
    return start + length - std::abs(std::fmod(time - start, 2 * length) - length);
  }
  const double phase = std::fmod(time - start, length);
  return length - phase <= kOnKey ? start : start + phase;
}

// Finds what lies a fraction of the way between two values, if anything does.
class Mixer {
 public:
  Mixer(double fraction, const Traits& traits, JsonBuilder& builder)
      : fraction_(fraction), traits_(traits), builder_(builder) {}

  std::optional<Json> mix(const Json& from, const Json& to) {
    if (from.kind() == Json::Kind::Array || to.kind() == Json::Kind::Array) {
      return mixArrays(from, to);
    }
    if (saysAuto(from) && saysAuto(to)) return from;  // So that the rest of its array moves.
    const bool hasString = from.kind() == Json::Kind::String || to.kind() == Json::Kind::String;
    if (hasString && traits_.units) return mixQuantities(from, to);
    if (from.kind() != to.kind()) return std::nullopt;
    if (from.kind() == Json::Kind::String && traits_.colors) {
      const std::optional<Json> color = mixColors(from, to);
      return color ? color : mixFilterLists(from, to);
    }
    if (from.kind() != Json::Kind::Number) return std::nullopt;
    Json number = from;
    JsonBuilder::setInterpolated(number, between(from.number(), to.number()));
    return number;
  }

 private:
  static bool saysAuto(const Json& end) {
    return end.kind() == Json::Kind::String && end.string() == "auto";
  }

  double between(double from, double to) const { return std::lerp(from, to, fraction_); }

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
    Json mixed = from;
    JsonBuilder::setString(
        mixed, builder_.keep(fmt::format("{}{}", number, a->unit.empty() ? b->unit : a->unit)));
    return mixed;
  }

  std::optional<Json> mixGradientStrings(const Json& from, const Json& to) {
    const std::optional<std::string> mixed = mixGradients(from.string(), to.string(), fraction_);
    if (!mixed) return std::nullopt;
    Json gradient = from;
    JsonBuilder::setString(gradient, builder_.keep(*mixed));
    return gradient;
  }

  // Premultiplied, as in CSS. An overshoot is clamped.
  std::optional<Json> mixColors(const Json& from, const Json& to) {
    const std::optional<Color> a = parseColor(from.string());
    const std::optional<Color> b = parseColor(to.string());
    if (!a || !b) return mixGradientStrings(from, to);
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

  std::optional<Json> mixFilterLists(const Json& from, const Json& to) {
    const std::optional<std::string> text = mixFilters(from.string(), to.string(), fraction_);
    if (!text) return std::nullopt;
    Json list = from;
    JsonBuilder::setString(list, builder_.keep(*text));
    return list;
  }

  double fraction_;
  const Traits& traits_;
  JsonBuilder& builder_;
};

}  // namespace

bool isIndex(std::string_view step) {
  return step.find_first_not_of("0123456789") == std::string_view::npos &&
         (step.size() == 1 || !step.starts_with('0'));
}

FieldName fieldAt(std::span<const std::string_view> path) {
  const auto key = std::find_if_not(path.rbegin(), path.rend(), isIndex);
  if (key == path.rend()) return {};
  const auto parent = std::find_if_not(key + 1, path.rend(), isIndex);
  return {parent == path.rend() ? "children" : *parent, *key};
}

Json sampleTrack(const Track& track, double time, JsonBuilder& builder) {
  time = timeOnKeys(track, time);
  const auto next = std::partition_point(track.keys.begin(), track.keys.end(),
                                         [time](const Keyframe& key) { return key.time <= time; });
  if (next == track.keys.begin()) return *next->value;
  const Keyframe& last = *(next - 1);
  if (next == track.keys.end()) return *last.value;

  const double since = time - last.time;
  const double until = next->time - time;
  if (std::min(since, until) <= kOnKey) return since <= until ? *last.value : *next->value;
  if (track.traits.jumps) return *last.value;
  Mixer mixer(ease(last.easing, since / (next->time - last.time)), track.traits, builder);
  return mixer.mix(*last.value, *next->value).value_or(*last.value);
}

}  // namespace offstage::protocol
