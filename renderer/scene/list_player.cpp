#include "renderer/scene/list_player.hpp"

#include "renderer/scene/placement.hpp"

namespace offstage {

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

  void push(const PushTransform& push) {
    const auto* matrix = std::get_if<Affine>(&push.transform);
    transforms.push_back(
        transforms.back() *
        (matrix != nullptr ? *matrix : transformOf(std::get<Placement>(push.transform), base.yUp)));
  }

  // Not inheriting replaces this list's own tints, but cannot undo the enclosing one.
  void push(const PushTint& push) {
    tints.push_back((push.inherit ? tints.back() : base.tint) * push.color);
  }

  void pop(Pop stack) {
    if (stack == Pop::Transform) transforms.pop_back();
    if (stack == Pop::Clip) clips.pop_back();
    if (stack == Pop::Tint) tints.pop_back();
  }

  View base;
  std::vector<Affine> transforms;
  std::vector<Clip> clips;
  std::vector<Color> tints;
};

void ListPlayer::play(const DrawList& list, const View& view) {
  Cursor rest = list.operations;
  playScope(rest, view);
}

void ListPlayer::paint(const Measured& measured, const View& view) {
  const Drawable& drawable = *measured.drawable;
  const auto* list = std::get_if<DrawList>(&drawable.content);
  if (list == nullptr) return canvas_.paint(measured, view);
  if (view.blend == Blend::Normal) return play(*list, view);
  canvas_.layer({}, {drawable.json, drawable.id}, view,
                [&](const View& inner) { play(*list, inner); });
}

void ListPlayer::playLayer(const PushLayer& push, Cursor& rest, View view) {
  view.tint = view.tint.faded(push.opacity);
  view.blend = push.blend;
  canvas_.layer(push.effects, {push.json, push.id}, view,
                [&](const View& inner) { playScope(rest, inner); });
}

void ListPlayer::playScope(Cursor& rest, const View& base) {
  Stacks stacks(base);
  while (!rest.empty()) {
    const auto& action = rest.front().action;
    rest = rest.subspan(1);
    if (const auto* drawable = std::get_if<Drawable>(&action)) {
      if (!drawable->visible) continue;
      canvas_.countNode();
      const Measured measured = measurer_.measure(*drawable);
      paint(measured, enter(measured, stacks.top()));
    } else if (const auto* transform = std::get_if<PushTransform>(&action)) {
      stacks.push(*transform);
    } else if (const auto* clip = std::get_if<PushClip>(&action)) {
      stacks.clips.push_back(canvas_.clip(clip->shape, {clip->json}, stacks.top()));
    } else if (const auto* tint = std::get_if<PushTint>(&action)) {
      stacks.push(*tint);
    } else if (const auto* layer = std::get_if<PushLayer>(&action)) {
      playLayer(*layer, rest, stacks.top());
    } else if (std::get<Pop>(action) == Pop::Layer) {
      return;
    } else {
      stacks.pop(std::get<Pop>(action));
    }
  }
}

}  // namespace offstage
