#include "renderer/scene/list_player.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/scene/filtering.hpp"
#include "renderer/scene/placement.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {

void ListPlayer::paint(const Measured& measured, const View& view) {
  if (measured.traits().drawn != Drawn::AsList) return canvas_.paint(measured, view);
  if (view.blend == protocol::Blend::Normal) return begin(measured, view);
  canvas_.layer({}, ownerOf(measured.drawable()), view,
                [&](const View& inner) { begin(measured, inner); });
}

void ListPlayer::begin(const Measured& measured, View view) {
  const protocol::DrawList& list = *measured.list();
  if (!list.view) return play(list, view);
  const protocol::ListView& form = *list.view;
  if (!view.transform.invertible()) return;
  Rect viewport = form.viewport.value_or(toRect(measured.size()));
  if (!form.viewport && viewport.empty()) viewport = toRect(scene_.size);
  const Owner owner = ownerOf(measured.drawable());
  if (form.viewport || form.viewProjection) view.clip = canvas_.clip({viewport}, owner, view);

  const bool wasSnapping = std::exchange(snapping_, snapping_ || form.snap);
  if (form.viewProjection) {
    project(measured, viewport, view);
  } else {
    view.transform = view.transform * Affine::translation({viewport.left, viewport.top});
    const PaintStep paint = [&](const View& inner) { play(list, inner); };
    const Viewpoint* viewpoint = form.depthTest ? scene_.viewpoint() : nullptr;
    if (viewpoint != nullptr) {
      canvas_.flat(viewpoint->flatDepth, Depth::Test, owner, view, paint);
    } else {
      paint(view);
    }
  }
  snapping_ = wasSnapping;
}

void ListPlayer::project(const Measured& measured, const Rect& viewport, const View& view) {
  const protocol::DrawList& list = *measured.list();
  const double top = view.yUp ? -1 : 1;
  const glm::dmat4 m = toMatrix3d(view.transform * Affine::between({-1, top, 1, -top}, viewport)) *
                       glm::make_mat4(list.view->viewProjection->data());
  const PaintStep paint = [&](const View& inner) {
    // As in Render2D, snapping comes before the projection.
    const Affine outer = std::exchange(grid_, inner.transform);
    if (grid_.invertible()) play(list, inner);
    grid_ = outer;
  };
  const double w = m[3].w;
  const bool facesTheScreen = m[0].w == 0 && m[1].w == 0 && m[0].z == 0 && m[1].z == 0;
  if (facesTheScreen && !list.view->depthTest && w > 0 && std::abs(m[3].z) <= w) {
    // No perspective and no depth: it is a 2D transform, and needs no texture.
    View flat = view;
    flat.transform = {m[0].x / w, m[0].y / w, m[1].x / w, m[1].y / w, m[3].x / w, m[3].y / w};
    return paint(flat);
  }
  const Plane plane{m, contentOf(list, view.yUp, scene_.measurer),
                    list.view->depthTest ? Depth::Test : Depth::Ignore};
  canvas_.plane(plane, ownerOf(measured.drawable()), view, paint);
}

void ListPlayer::drawable(const protocol::Drawable& drawable, const View& view) {
  canvas_.countNode();
  const Measured measured = scene_.measurer.measure(drawable);
  View own = enter(measured, view);
  if (snapping_) own = snapped(measured, own, grid_);
  if (!drawable.filterAndMask) return paint(measured, own);
  if (measured.traits().drawn == Drawn::OverBackdrop) {
    own.clip = maskedClip(scene_, measured, true, own);
    return paint(measured, own);
  }
  paintFiltered(scene_, measured, true, nullptr, own,
                [&](const View& inner) { paint(measured, inner); });
}

Clip ListPlayer::clip(const protocol::PushClip& push, const View& view) {
  return canvas_.clip(push.shape, {push.place}, view);
}

void ListPlayer::layer(const protocol::PushLayer& push, const View& view,
                       const PaintStep& content) {
  View own = view;
  own.tint = view.tint.faded(push.opacity);
  own.blend = push.blend;
  const Owner owner{push.place, push.id};
  if (!push.filterAndMask) return canvas_.layer(push.effects, owner, own, content);
  paintFiltered(scene_, *push.filterAndMask, &push.effects, owner, own, content);
}

}  // namespace offstage::renderer
