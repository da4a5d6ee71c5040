#include "renderer/scene/placement.hpp"

#include "protocol/model/border.hpp"
#include "renderer/drawables/common/bordered_box.hpp"

namespace offstage::renderer {

Affine transformOf(const protocol::PushTransform& push, bool yUp) {
  const auto* matrix = std::get_if<Affine>(&push.transform);
  return matrix != nullptr ? *matrix
                           : transformOf(std::get<protocol::Placement>(push.transform), yUp);
}

View snapped(const Measured& measured, View view, const Affine& grid) {
  const auto down = [](double value) { return std::floor(value + 1e-6); };
  Affine transform = grid.inverse() * view.transform;
  const Rect from = transform.boundsOf(toRect(measured.size()));
  const Rect to{down(from.left), down(from.top), down(from.right), down(from.bottom)};
  if (measured.traits().snap == Snap::Corners && transform.keepsAxes() && !to.empty()) {
    transform = Affine::between(from, to) * transform;
  } else {
    transform.e = down(transform.e);
    transform.f = down(transform.f);
  }
  view.transform = grid * transform;
  return view;
}

View enter(const Measured& measured, const View& outer) {
  const protocol::Drawable& drawable = measured.drawable();
  const Vec2 anchor{drawable.anchor.x * measured.size().width,
                    drawable.anchor.y * measured.size().height};
  Affine placement = transformOf(drawable.placement, outer.yUp);
  placement.e += measured.offset().x;
  placement.f += measured.offset().y;
  View view = outer;
  view.transform = outer.transform * placement * Affine::translation(anchor * -1);
  view.tint = outer.tint * drawable.tint.faded(drawable.opacity);
  view.blend = drawable.blend;
  return view;
}

protocol::ClipShape clipShapeOf(const protocol::Node& node, const Measured& measured, bool yUp) {
  if (const auto* shape = std::get_if<protocol::ClipShape>(node.clip.get())) return *shape;
  const Rect rect = toRect(measured.size());
  const protocol::Border* border = protocol::borderOf(node.drawable);
  if (border == nullptr) return {rect, measured.radii()};
  // As in CSS, children stay inside the border.
  const View view{.yUp = yUp};
  return BorderedBox(boxOf(rect, measured.radii(), view), border, view).inside().asClip(view);
}

}  // namespace offstage::renderer
