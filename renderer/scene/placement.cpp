#include "renderer/scene/placement.hpp"

namespace offstage {

Affine transformOf(const Placement& placement, bool yUp) {
  Affine transform = Affine::scaling(placement.scale.x, placement.scale.y);
  if (placement.skew != Vec2{}) {
    const Vec2 skew = placement.skew;
    transform = transform * Affine{1, std::tan(radians(skew.y)), std::tan(radians(skew.x)), 1};
  }
  if (placement.rotation != 0) {
    transform = Affine::rotation(yUp ? -placement.rotation : placement.rotation) * transform;
  }
  transform.e = placement.position.x;
  transform.f = placement.position.y;
  return transform;
}

View enter(const Measured& measured, const View& outer) {
  const Drawable& drawable = *measured.drawable;
  const Vec2 anchor{drawable.anchor.x * measured.size.width,
                    drawable.anchor.y * measured.size.height};
  View view = outer;
  view.transform = outer.transform * transformOf(drawable.placement, outer.yUp) *
                   Affine::translation(anchor * -1);
  view.tint = outer.tint * drawable.tint.faded(drawable.opacity);
  view.blend = drawable.blend;
  return view;
}

}  // namespace offstage
