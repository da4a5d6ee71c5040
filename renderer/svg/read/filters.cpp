#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/read/color_matrices.hpp"
#include "renderer/svg/read/elements.hpp"
#include "renderer/svg/read/filter_steps.hpp"

namespace offstage::renderer::svg {
namespace {

// Absent for an element that is no primitive. An feMerge has as many as it names.
std::optional<size_t> inputCountOf(const Element& element) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return element.is(name); });
  };
  if (isOneOf({"feFlood", "feImage", "feTurbulence", "feMerge"})) return 0;
  if (isOneOf({"feBlend", "feComposite", "feDisplacementMap"})) return 2;
  if (isOneOf({"feColorMatrix", "feComponentTransfer", "feConvolveMatrix", "feDiffuseLighting",
               "feDropShadow", "feGaussianBlur", "feMorphology", "feOffset", "feSpecularLighting",
               "feTile"})) {
    return 1;
  }
  return {};
}

// Joins the primitives of a filter element by their names, and gives each its region.
class FilterReader {
 public:
  // As in Chromium, the region does not cut the filtered node before it is read.
  FilterReader(const Rect& region, const Rect& ink, const PrimitiveUnits& units,
               const Style& filtered)
      : filter_(filterOf(region.united(ink))),
        region_(region),
        units_(units),
        filtered_(filtered) {}

  void add(const Element& element, const Style& style, size_t inputCount) {
    Primitive base{.linear = style.is(Property::ColorInterpolationFilters, "linearrgb")};
    for (size_t i = 0; i < inputCount; ++i)
      base.inputs.push_back(inputNamed(element[i == 0 ? "in" : "in2"], base));
    for (const Element* child : element.children) {
      units_.scope.document.reading.charge(kWorkPerPrimitive);
      if (element.is("feMerge") && child->is("feMergeNode"))
        base.inputs.push_back(inputNamed((*child)["in"], base));
    }
    base.region = subregionOf(element, style, base.inputs);
    addPrimitive(filter_, element, style, base, units_);
    for (size_t i = last_ + 1; i < filter_.primitives.size(); ++i) {
      Primitive& step = filter_.primitives[i];
      if (!std::holds_alternative<AlphaOnly>(step.effect))
        step.region = step.region.intersected(region_);
    }
    last_ = filter_.primitives.size() - 1;
    if (!element["result"].empty()) results_[element["result"]] = last_;
  }

  // Null if it has no primitives.
  std::shared_ptr<const Filter> finish() && {
    return last_ == 0 ? nullptr : std::make_shared<const Filter>(std::move(filter_));
  }

 private:
  // As in browsers, a name that means nothing, such as BackgroundImage, is as good as none.
  size_t inputNamed(std::string_view name, const Primitive& reader) {
    const Primitive whole{.region = region_, .linear = reader.linear};
    if (name == "SourceGraphic") return 0;
    if (name == "SourceAlpha") {
      const Primitive uncut{.region = filter_.primitives.front().region, .linear = reader.linear};
      return addStep(filter_, uncut, AlphaOnly{}, {0});
    }
    if (name == "FillPaint" || name == "StrokePaint") {
      units_.scope.document.reading.leftOut.add("the extent of a filter's " + std::string(name));
      Shape shape = paintedShape(outlineOf(region_), region_, filtered_, units_.scope);
      if (name == "StrokePaint")
        shape.fill = shape.stroke ? std::optional(shape.stroke->paint) : std::nullopt;
      shape.stroke.reset();
      return addStep(filter_, whole, Drawing{makeNode(std::move(shape))}, {});
    }
    const auto found = results_.find(name);
    return found == results_.end() ? last_ : found->second;
  }

  Rect subregionOf(const Element& element, const Style& style,
                   const std::vector<size_t>& inputs) const {
    Rect usual = inputs.empty() || element.is("feTile") ? region_ : Rect{};
    for (const size_t input : inputs) usual = usual.united(filter_.primitives[input].region);
    usual = usual.intersected(region_);
    const Affine& m = units_.toUser;
    const auto length = [&](const char* name, Scope::Axis axis, double scale, double shift,
                            double otherwise) {
      const std::optional<double> value = units_.scope.length(element[name], style, axis);
      return value ? *value * scale + shift : otherwise;
    };
    return Rect::fromSize(length("x", Scope::Axis::X, m.a, m.e, usual.left),
                          length("y", Scope::Axis::Y, m.d, m.f, usual.top),
                          length("width", Scope::Axis::X, m.a, 0, usual.width()),
                          length("height", Scope::Axis::Y, m.d, 0, usual.height()));
  }

  Filter filter_;
  Rect region_;
  const PrimitiveUnits& units_;
  const Style& filtered_;
  size_t last_ = 0;
  std::map<std::string_view, size_t> results_;
};

// A function such as blur(2px), for a node with this ink. Absent if it is invalid.
std::optional<Filter> filterOfFunction(std::string_view text, const Rect& ink, const Style& style,
                                       const Scope& scope) {
  const std::optional<Call> call = asCall(text);
  if (!call) return {};
  std::optional<Filter> filter;
  if (call->name == "drop-shadow") {
    const std::optional<DropShadow> shadow = parseShadow(call->arguments, style, scope);
    if (!shadow) return {};
    const Primitive like{.inputs = {0}, .region = reachOf(*shadow, ink)};
    filter = filterOf(like.region);
    addStep(*filter, like, Stack{}, {addShadow(*filter, like, *shadow), 0});
  } else if (call->name == "blur") {
    const double sigma = call->arguments.empty()
                             ? 0
                             : scope.length(call->arguments, style, Scope::Axis::X).value_or(-1);
    if (sigma < 0 || call->arguments.ends_with('%') || lacksUnit(call->arguments)) return {};
    filter = filterOf(ink);
    addStep(*filter, {.region = ink.inflated(3 * sigma)}, Blur{{sigma, sigma}}, {0});
  } else if (const std::optional<ColorMatrix> matrix = colorMatrixOf(*call)) {
    filter = filterOf(ink);
    addStep(*filter, {.region = ink}, *matrix, {0});
  }
  return filter;
}

// Null if it leaves nothing to see.
std::shared_ptr<const Filter> readFilter(const Element& element, const std::optional<Rect>& box,
                                         const Rect& ink, const Style& filtered,
                                         const Scope& scope) {
  Document& document = scope.document;
  const std::optional<Rect> region = effectRegionOf(element, "filterUnits", box, scope);
  if (!region) return {};
  PrimitiveUnits units{{}, scope.apart()};
  if (element["primitiveUnits"] == "objectBoundingBox") {
    units.toUser = fromUnitsOf(box.value_or(Rect{}));
    units.scope.viewport = {1, 1};
  }
  FilterReader reader(*region, ink, units, filtered);
  document.open.insert(&element);
  for (const Element* child : element.children) {
    document.reading.charge(kWorkPerPrimitive);
    const std::optional<size_t> inputCount = inputCountOf(*child);
    if (!inputCount) continue;
    chargeForReading(*child, document.reading);
    const Style& style = document.styler.styleInPlace(*child);
    document.noteUndrawn(style, ActsOn::Anything);
    reader.add(*child, style, *inputCount);
  }
  document.open.erase(&element);
  return std::move(reader).finish();
}

}  // namespace

NodePtr withFilters(NodePtr node, const Style& style, const Scope& scope) {
  if (style.is(Property::Filter, "none")) return node;
  Document& document = scope.document;
  NodePtr result = node;
  for (Scanner scanner(style[Property::Filter]); !scanner.atEnd(); scanner.skipSpaces()) {
    const std::string_view rest = scanner.rest();
    if (!takeCall(scanner)) return node;
    const std::string_view step = rest.substr(0, rest.size() - scanner.rest().size());
    document.reading.charge(kWorkPerPrimitive);
    std::shared_ptr<const Filter> filter;
    if (asUrl(step)) {
      const Element* element = document.followUrl(step, "filter");
      if (element == nullptr || document.open.contains(element)) continue;
      filter = readFilter(*element, boxOf(node), inkOf(result), style, scope);
    } else if (auto made = filterOfFunction(step, inkOf(result), style, scope)) {
      filter = std::make_shared<const Filter>(std::move(*made));
    } else {
      if (hasUnreadCss(step)) document.reading.leftOut.add("a CSS value of its filter");
      return node;
    }
    result = filter ? makeNode(Filtered{result, std::move(filter)}) : withBox({}, boxOf(node));
  }
  return result;
}

}  // namespace offstage::renderer::svg
