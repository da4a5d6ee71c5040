#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/css/transforms.hpp"
#include "renderer/svg/read/elements.hpp"

namespace offstage::renderer::svg {
namespace {

// The properties translate, rotate and scale, as steps of a transform.
Affine separateSteps(const Style& style, Size box, const LengthBasis& basis, LeftOut& leftOut) {
  Affine total;
  for (const Property property : {Property::Translate, Property::Rotate, Property::Scale}) {
    if (style.is(property, "none")) continue;
    std::vector<std::string_view> words = wordsOf(style[property]);
    std::string name(rowOf(property).name);
    if (property == Property::Rotate && words.size() == 2 && isAmong(words[0], "x y z")) {
      name += words[0];
      words.erase(words.begin());
    }
    std::string call = name + (words.size() == 3 ? "3d(" : "(");
    for (const std::string_view word : words) call.append(word) += ',';
    call.back() = ')';
    const std::optional<Affine> step = parseTransformProperty(call, box, basis);
    if (!step && words.size() == 4) leftOut.add("its turn in 3D");
    total = total * step.value_or(Affine{});
  }
  return total;
}

}  // namespace

Affine transformOf(std::string_view attribute, const Style& style, const std::optional<Rect>& box,
                   const Scope& scope, std::string_view defaultOrigin) {
  const Rect reference = referenceBox(style[Property::TransformBox], box, style, scope);
  const Size size{reference.width(), reference.height()};
  const LengthBasis basis = scope.basis(style, Scope::Axis::X);
  const std::string_view css = style[Property::Transform];
  Affine transform =
      separateSteps(style, size, basis, scope.document.reading.leftOut) *
      (css.empty() ? parseTransformAttribute(attribute) : parseTransformProperty(css, size, basis))
          .value_or(Affine{});
  if (transform != Affine{}) {
    std::string_view position = style[Property::TransformOrigin];
    if (position.empty()) position = defaultOrigin;
    const Vec2 origin =
        Vec2{reference.left, reference.top} + parsePosition(position, size, basis).value_or(Vec2{});
    transform = Affine::translation(origin) * transform * Affine::translation(origin * -1);
  }
  return transform;
}

Affine transformOf(const Element& element, const Style& style, const std::optional<Rect>& box,
                   const Scope& scope) {
  const Affine transform = transformOf(element["transform"], style, box, scope,
                                       element.parent == nullptr ? "center" : "");
  if (!element.is("use")) return transform;
  return transform * Affine::translation({scope.length(element, style, Property::X).value_or(0),
                                          scope.length(element, style, Property::Y).value_or(0)});
}

}  // namespace offstage::renderer::svg
