#include "renderer/scene/list_player.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "renderer/scene/placement.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {

// Each entry is already combined with those under it.
struct ListPlayer::Stacks {
  explicit Stacks(const View& bottom)
      : base(bottom), transforms{bottom.transform}, clips{bottom.clip}, tints{bottom.tint} {}

  View top() const {
    View view = base;
    view.transform = transforms.back();
    view.clip = clips.back();
    view.tint = tints.back();
    return view;
  }

  void push(const protocol::PushTransform& push) {
    transforms.push_back(transforms.back() * transformOf(push, base.yUp));
  }

  // Not inheriting replaces this list's own tints, but cannot undo the enclosing one.
  void push(const protocol::PushTint& push) {
    tints.push_back((push.inherit ? tints.back() : base.tint) * push.color);
  }

  void pop(protocol::Pop stack) {
    if (stack == protocol::Pop::Transform) transforms.pop_back();
    if (stack == protocol::Pop::Clip) clips.pop_back();
    if (stack == protocol::Pop::Tint) tints.pop_back();
  }

  View base;
  std::vector<Affine> transforms;
  std::vector<Clip> clips;
  std::vector<Color> tints;
};

void ListPlayer::play(const protocol::DrawList& list, const View& view) {
  Cursor rest = list.operations;
  playScope(rest, view);
}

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
  const Plane plane{m, contentOf(list.operations, view.yUp, scene_.measurer),
                    list.view->depthTest ? Depth::Test : Depth::Ignore};
  canvas_.plane(plane, ownerOf(measured.drawable()), view, paint);
}

void ListPlayer::playLayer(const protocol::PushLayer& push, Cursor& rest, View view) {
  view.tint = view.tint.faded(push.opacity);
  view.blend = push.blend;
  canvas_.layer(push.effects, {push.place, push.id}, view,
                [&](const View& inner) { playScope(rest, inner); });
}

void ListPlayer::playScope(Cursor& rest, const View& base) {
  Stacks stacks(base);
  while (!rest.empty()) {
    const auto& action = rest.front().action;
    rest = rest.subspan(1);
    if (const auto* drawable = std::get_if<protocol::Drawable>(&action)) {
      if (!drawable->visible) continue;
      canvas_.countNode();
      const Measured measured = scene_.measurer.measure(*drawable);
      const View view = enter(measured, stacks.top());
      paint(measured, snapping_ ? snapped(measured, view, grid_) : view);
    } else if (const auto* transform = std::get_if<protocol::PushTransform>(&action)) {
      stacks.push(*transform);
    } else if (const auto* clip = std::get_if<protocol::PushClip>(&action)) {
      stacks.clips.push_back(canvas_.clip(clip->shape, {clip->place}, stacks.top()));
    } else if (const auto* tint = std::get_if<protocol::PushTint>(&action)) {
      stacks.push(*tint);
    } else if (const auto* layer = std::get_if<protocol::PushLayer>(&action)) {
      playLayer(*layer, rest, stacks.top());
    } else if (std::get<protocol::Pop>(action) == protocol::Pop::Layer) {
      return;
    } else {
      stacks.pop(std::get<protocol::Pop>(action));
    }
  }
}

}  // namespace offstage::renderer
