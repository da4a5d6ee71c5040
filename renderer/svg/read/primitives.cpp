#include "renderer/svg/read/color_matrices.hpp"
#include "renderer/svg/read/elements.hpp"
#include "renderer/svg/read/filter_steps.hpp"

namespace offstage::renderer::svg {
namespace {

double numberOf(const Element& element, std::string_view name, double otherwise) {
  return parseNumber(element[name]).value_or(otherwise);
}

// One number for both axes, or two.
Vec2 pairOf(const Element& element, std::string_view name, double otherwise) {
  const std::vector<double> numbers = leadingNumbers(element[name]);
  if (numbers.empty() || numbers.size() > 2) return {otherwise, otherwise};
  return {std::max(0.0, numbers.front()), std::max(0.0, numbers.back())};
}

Color floodColorOf(const Style& style) {
  return style.color(Property::FloodColor).faded(style.opacity(Property::FloodOpacity));
}

std::array<uint8_t, 256> tableOf(const Element& function) {
  const std::string_view type = function["type"];
  const std::vector<double> values = leadingNumbers(function["tableValues"]);
  const auto count = static_cast<double>(values.size());
  const bool isGamma = type == "gamma";
  const double factor = numberOf(function, isGamma ? "amplitude" : "slope", 1);
  const double lift = numberOf(function, isGamma ? "offset" : "intercept", 0);
  const double exponent = numberOf(function, "exponent", 1);
  const auto at = [&](double index) {
    return values[static_cast<size_t>(std::min(index, count - 1))];
  };
  std::array<uint8_t, 256> table{};
  for (int i = 0; i < 256; ++i) {
    double c = i / 255.0;
    if (type == "linear" || isGamma) c = factor * (isGamma ? std::pow(c, exponent) : c) + lift;
    if (type == "discrete" && count > 0) c = at(c * count);
    if (type == "table" && count > 0) {
      const double place = c * (count - 1);
      c = std::lerp(at(place), at(place + 1), place - std::floor(place));
    }
    table[i] = c > 0 ? std::lround(255 * std::min(c, 1.0)) : 0;
  }
  return table;
}

Transfer transferOf(const Element& element, Reading& reading) {
  constexpr std::string_view kNames[] = {"feFuncR", "feFuncG", "feFuncB", "feFuncA"};
  Transfer transfer{};
  transfer.tables.fill(tableOf({}));
  for (const Element* child : element.children) {
    chargeForReading(*child, reading);
    for (size_t i = 0; i < 4; ++i) {
      if (child->is(kNames[i])) transfer.tables[i] = tableOf(*child);
    }
  }
  return transfer;
}

Effect compositeOf(const Element& element) {
  for (const Blend blend : {Blend::In, Blend::Out, Blend::Atop, Blend::Xor, Blend::Add}) {
    if (element["operator"] == nameOf(blend)) return Stack{blend};
  }
  if (element["operator"] != "arithmetic") return Stack{};
  const auto k = [&](const char* name) { return static_cast<float>(numberOf(element, name, 0)); };
  return Arithmetic{{k("k1"), k("k2"), k("k3"), k("k4")}};
}

NodePtr drawingOf(const Element& element, const Style& style, const Rect& region,
                  const Scope& scope) {
  const Vec2 corner{region.left, region.top};
  if (region.empty()) return {};
  if (!element.link().starts_with('#')) {
    return readLinkedImage(element, corner, region.width(), region.height(), style, scope);
  }
  Document& document = scope.document;
  const Element* target = document.follow(element.link());
  if (target == nullptr || target->parent == nullptr) return {};
  const NodePtr node = document.once(*target, scope.digest(), [&] {
    return readElement(*target, document.styler.styleInPlace(*target->parent), scope);
  });
  return transformed(node, Affine::translation(corner));
}

Effect effectOf(const Element& element, const Style& style, const Rect& region,
                const PrimitiveUnits& units) {
  const auto inUser = [&](Vec2 lengths) { return units.toUser.applyToVector(lengths); };
  Reading& reading = units.scope.document.reading;
  if (element.is("feFlood")) return Flood{floodColorOf(style)};
  if (element.is("feOffset"))
    return Offset{inUser({numberOf(element, "dx", 0), numberOf(element, "dy", 0)})};
  if (element.is("feGaussianBlur")) return Blur{inUser(pairOf(element, "stdDeviation", 0))};
  if (element.is("feMorphology"))
    return Morphology{inUser(pairOf(element, "radius", 0)), element["operator"] == "dilate"};
  if (element.is("feColorMatrix")) return colorMatrixOf(element);
  if (element.is("feComponentTransfer")) return transferOf(element, reading);
  if (element.is("feComposite")) return compositeOf(element);
  if (element.is("feBlend")) return Stack{blendNamed(element["mode"]).value_or(Blend::Normal)};
  if (element.is("feMerge")) return Stack{};
  if (element.is("feTile")) return Tile{};
  if (element.is("feImage")) return Drawing{drawingOf(element, style, region, units.scope)};
  for (const Element* child : element.children) chargeForReading(*child, reading);
  if (auto other = otherEffectOf(element, style, region, units.toUser)) return std::move(*other);
  return Flood{};
}

}  // namespace

void addPrimitive(Filter& filter, const Element& element, const Style& style, const Primitive& base,
                  const PrimitiveUnits& units) {
  if (element.is("feDropShadow")) {
    const DropShadow shadow{
        units.toUser.applyToVector({numberOf(element, "dx", 2), numberOf(element, "dy", 2)}),
        units.toUser.applyToVector(pairOf(element, "stdDeviation", 2)), floodColorOf(style)};
    addStep(filter, base, Stack{}, {addShadow(filter, base, shadow), base.inputs.front()});
    return;
  }
  Effect effect = effectOf(element, style, base.region, units);
  std::vector<size_t> inputs = base.inputs;
  // A stack starts from the bottom, which for these two is the second input.
  if (std::holds_alternative<Stack>(effect) && !element.is("feMerge")) std::ranges::reverse(inputs);
  if (std::holds_alternative<Flood>(effect)) inputs.clear();
  addStep(filter, base, std::move(effect), std::move(inputs));
}

}  // namespace offstage::renderer::svg
