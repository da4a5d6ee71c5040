#pragma once

#include "renderer/svg/read/document.hpp"

// What filter elements, CSS's filter functions and text shadows are made of.
namespace offstage::renderer::svg {

// Charged well above its time, since it stays in memory.
constexpr double kWorkPerPrimitive = 8000;

// With only the primitive that stands for the filtered node.
Filter filterOf(const Rect& region);

// Adds a primitive with the region and colour space of `like`. Returns its index.
size_t addStep(Filter& filter, const Primitive& like, Effect effect, std::vector<size_t> inputs);

struct DropShadow {
  Vec2 offset;
  Vec2 sigma;
  Color color;
};

// Two or three lengths and a colour.
std::optional<DropShadow> parseShadow(std::string_view text, const Style& style,
                                      const Scope& scope);
// Contains both `ink` and its shadow.
Rect reachOf(const DropShadow& shadow, const Rect& ink);
// Adds the shadow alone, of the first input of `like`. Returns its index.
size_t addShadow(Filter& filter, const Primitive& like, const DropShadow& shadow);

// What a primitive's numbers are measured in.
struct PrimitiveUnits {
  Affine toUser;
  Scope scope;
};

// primitives.cpp. Adds the primitives that do what an element does. `base` has its inputs and
// region.
void addPrimitive(Filter& filter, const Element& element, const Style& style, const Primitive& base,
                  const PrimitiveUnits& units);

// other_effects.cpp: feTurbulence, feConvolveMatrix, feDisplacementMap and the two lightings.
// Absent if it is invalid.
std::optional<OtherEffect> otherEffectOf(const Element& element, const Style& style,
                                         const Rect& region, const Affine& toUser);

}  // namespace offstage::renderer::svg
