#include "renderer/record/inked_box.hpp"

#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

std::optional<InkedBox::Rounded> roundedInFrame(const Rect& ink, const protocol::Radii& radii,
                                                const Affine& transform) {
  const Vec2 scales = transform.axisScales();
  const bool keepsArcs = transform.keepsAxes() && std::abs(scales.x - scales.y) < 1e-6 * scales.x;
  if (!keepsArcs || radii == protocol::Radii{}) return std::nullopt;
  InkedBox::Rounded rounded{transform.boundsOf(ink)};
  const auto corners = cornersOf(ink, transform);
  const Vec2 center = (corners[0] + corners[2]) * 0.5;
  for (size_t i = 0; i < corners.size(); ++i) {
    const bool right = corners[i].x > center.x;
    rounded.radii[corners[i].y > center.y ? (right ? 2 : 3) : (right ? 1 : 0)] =
        radii[i] * scales.x;
  }
  return rounded;
}

bool avoidsCorners(const Rect& ink, const InkedBox::Rounded& box) {
  const auto corners = cornersOf(box.rect, {});
  for (size_t i = 0; i < corners.size(); ++i) {
    if (Rect{}.inflated(box.radii[i]).moved(corners[i].x, corners[i].y).overlaps(ink)) return false;
  }
  return true;
}

}  // namespace

void InkedBox::add(const Rect& ink, const protocol::Radii& radii, const View& view) {
  const Rect shown = view.transform.boundsOf(ink).intersected(view.clip.rect);
  const std::optional<Rounded> own = roundedInFrame(ink, radii, view.transform);
  if (bounds_.empty()) {
    rounded_ = own;
  } else if (rounded_) {
    const bool sameBox = own && own->rect == rounded_->rect && own->radii == rounded_->radii;
    const bool staysInside = rounded_->rect.inflated(1).contains(shown) &&
                             (view.clip.mask != kNoTexture || avoidsCorners(shown, *rounded_));
    if (!sameBox && !staysInside) rounded_.reset();
  }
  bounds_ = bounds_.united(shown);
}

}  // namespace offstage::renderer
