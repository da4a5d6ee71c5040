#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

using Stops = std::vector<Gradient::Stop>;

bool isGradient(const Element& element) {
  return element.is("linearGradient") || element.is("radialGradient");
}

// A gradient or a pattern, and those from which it takes what it lacks.
class ServerChain {
 public:
  ServerChain(const Element& server, Document& document) {
    constexpr size_t kLongestChain = 32;
    for (const Element* at = &server; at != nullptr && elements_.size() < kLongestChain;
         at = document.follow(at->link())) {
      if (isGradient(server) ? !isGradient(*at) : !at->is("pattern")) break;
      if (std::ranges::count(elements_, at) > 0) break;
      elements_.push_back(at);
      for (const auto& [name, value] : at->attributes) {
        document.reading.charge(100 + 10 * static_cast<double>(value.size()));
      }
    }
  }

  std::string_view operator[](std::string_view name) const {
    for (const Element* element : elements_) {
      // Coordinates do not pass between the two kinds of gradient.
      const bool fits = name.size() > 2 || element->name == elements_.front()->name;
      if (fits && element->find(name)) return (*element)[name];
    }
    return {};
  }

  template <typename Test>
  const Element* firstWithChild(const Test& test) const {
    const auto found = std::ranges::find_if(elements_, [&](const Element* element) {
      return std::ranges::any_of(element->children, test);
    });
    return found == elements_.end() ? nullptr : *found;
  }

 private:
  std::vector<const Element*> elements_;
};

std::shared_ptr<const Stops> stopsOf(const Element& gradient, Document& document) {
  std::shared_ptr<const Stops>& kept = document.stops[&gradient];
  if (kept) return kept;
  Stops stops;
  for (const Element* child : gradient.children) {
    if (!child->is("stop")) continue;
    const Style style = document.styler.styleOf(*child, document.styler.styleInPlace(gradient));
    document.noteUndrawn(style, ActsOn::Anything);
    const double least = stops.empty() ? 0 : stops.back().offset;
    stops.push_back({std::clamp(parseNumber((*child)["offset"]).value_or(0), least, 1.0),
                     style.color(Property::StopColor).faded(style.opacity(Property::StopOpacity))});
  }
  return kept = std::make_shared<const Stops>(std::move(stops));
}

std::optional<Paint> readGradient(const Element& server, const Rect& box, const Scope& outside) {
  Scope scope = outside;
  Document& document = scope.document;
  const ServerChain chain(server, document);
  const bool ofBox = chain["gradientUnits"] != "userSpaceOnUse";
  if (ofBox && box.empty()) return {};
  const Element* owner =
      chain.firstWithChild([](const Element* child) { return child->is("stop"); });
  if (owner == nullptr) return Paint{};
  const Style& style = document.styler.styleInPlace(server);
  document.noteUndrawn(style, ActsOn::Anything);
  if (style.is(Property::ColorInterpolation, "linearrgb"))
    document.reading.leftOut.add("its color-interpolation");
  if (ofBox) scope.viewport = {1, 1};
  const auto length = [&](const char* name, Scope::Axis axis, std::string_view otherwise) {
    return scope.length(parseLength(chain[name]) ? chain[name] : otherwise, style, axis)
        .value_or(0);
  };
  Gradient gradient{.radial = server.is("radialGradient"), .stops = stopsOf(*owner, document)};
  if (gradient.radial) {
    gradient.to = {length("cx", Scope::Axis::X, "50%"), length("cy", Scope::Axis::Y, "50%")};
    gradient.from = {scope.length(chain["fx"], style, Scope::Axis::X).value_or(gradient.to.x),
                     scope.length(chain["fy"], style, Scope::Axis::Y).value_or(gradient.to.y)};
    gradient.fromRadius = std::max(0.0, length("fr", Scope::Axis::Diagonal, "0"));
    gradient.toRadius = length("r", Scope::Axis::Diagonal, "50%");
  } else {
    gradient.from = {length("x1", Scope::Axis::X, "0"), length("y1", Scope::Axis::Y, "0")};
    gradient.to = {length("x2", Scope::Axis::X, "100%"), length("y2", Scope::Axis::Y, "0")};
  }
  if (gradient.stops->size() == 1 ||
      (gradient.radial ? gradient.toRadius <= 0 : gradient.from == gradient.to)) {
    return Paint{gradient.stops->back().color};
  }
  if (chain["spreadMethod"] == "reflect") gradient.spread = Gradient::Spread::Reflect;
  if (chain["spreadMethod"] == "repeat") gradient.spread = Gradient::Spread::Repeat;
  const Affine transform = (ofBox ? fromUnitsOf(box) : Affine{}) *
                           transformOf(chain["gradientTransform"], style, {}, outside);
  if (!transform.invertible()) return Paint{};
  return Paint{kBlack, std::make_shared<const Gradient>(std::move(gradient)), {}, transform};
}

std::optional<Paint> readPattern(const Element& server, const Rect& box, const Scope& scope) {
  Document& document = scope.document;
  const ServerChain chain(server, document);
  const Style& style = document.styler.styleInPlace(server);
  document.noteUndrawn(style, ActsOn::Anything);
  const std::optional<Rect> tile =
      regionOf([&](std::string_view name) { return chain[name]; },
               chain["patternUnits"] != "userSpaceOnUse", box, style, scope);
  const Element* owner =
      chain.firstWithChild([](const Element* child) { return !child->isText(); });
  if (!tile || owner == nullptr) return {};
  const Size size{tile->width(), tile->height()};
  const std::optional<Rect> viewBox = viewBoxOf(chain["viewBox"]);
  const auto viewport = fitViewBox(viewBox, toRect(size), chain["preserveAspectRatio"]);
  const Affine transform = transformOf(chain["patternTransform"], style, {}, scope) *
                           Affine::translation({tile->left, tile->top});
  if (!viewport || !transform.invertible()) return Paint{};
  Affine inside = viewport->transform;
  if (!viewBox && chain["patternContentUnits"] == "objectBoundingBox") {
    inside = Affine::scaling(box.width(), box.height());
  }
  const NodePtr content = readInPlace(*owner, scope.apart());
  return Paint{kBlack,
               {},
               std::make_shared<const Pattern>(Pattern{size, transformed(content, inside)}),
               transform};
}

}  // namespace

std::optional<Paint> readPaintServer(const Element& server, const Rect& box, const Scope& scope) {
  if (isGradient(server)) return readGradient(server, box, scope);
  if (server.is("pattern")) return readPattern(server, box, scope);
  return {};
}

}  // namespace offstage::renderer::svg
