#include "renderer/record/placement_transform.hpp"

namespace offstage::renderer {

Affine transformOf(const protocol::Placement& placement, bool yUp) {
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

}  // namespace offstage::renderer
