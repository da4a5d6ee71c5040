#include "renderer/scene/list_walk.hpp"

#include <span>

#include "protocol/model/open_pushes.hpp"
#include "renderer/scene/placement.hpp"
#include "renderer/scene/prefetch_content.hpp"

namespace offstage::renderer {
namespace {

class ListWalk {
 public:
  ListWalk(const protocol::DrawList& list, const View& bottom, ListVisitor& visitor)
      : rest_(list.operations), visitor_(visitor), open_(bottom), view_(bottom) {}

  // Goes on to the end, or to the pop of the layer that it is in.
  void walkScope() {
    const size_t depth = open_.size();
    while (!rest_.empty() && open_.size() >= depth) {
      const protocol::Operation& operation = rest_.front();
      rest_ = rest_.subspan(1);
      if (rest_.size() > 1) prefetch(rest_[1]);
      const auto* next =
          rest_.empty() ? nullptr : std::get_if<protocol::Drawable>(&rest_[0].action);
      if (next != nullptr) prefetchContent(*next);
      std::visit([this](const auto& action) { take(action); }, operation.action);
    }
  }

 private:
  using Pop = protocol::Pop;

  void take(const protocol::Drawable& drawable) {
    if (drawable.visible) visitor_.drawable(drawable, view_);
  }

  void take(const protocol::PushTransform& push) {
    view_.transform = view_.transform * transformOf(push, view_.yUp);
    open_.push(Pop::Transform, view_);
  }

  void take(const protocol::PushClip& push) {
    view_.clip = visitor_.clip(push, view_);
    open_.push(Pop::Clip, view_);
  }

  // Not inheriting replaces this scope's own tints, but cannot undo the enclosing one.
  void take(const protocol::PushTint& push) {
    view_.tint = (push.inherit ? view_ : open_.top(Pop::Layer)).tint * push.color;
    open_.push(Pop::Tint, view_);
  }

  void take(const protocol::PushLayer& push) {
    visitor_.layer(push, View(view_), [this](const View& inner) {
      view_ = inner;
      open_.push(Pop::Layer, inner);
      walkScope();
    });
  }

  void take(Pop stack) {
    open_.pop(stack);
    view_ = open_.top(Pop::Layer);
    view_.transform = open_.top(Pop::Transform).transform;
    view_.clip = open_.top(Pop::Clip).clip;
    view_.tint = open_.top(Pop::Tint).tint;
  }

  std::span<const protocol::Operation> rest_;
  ListVisitor& visitor_;
  protocol::OpenPushes<View> open_;  // The view just after each push.
  View view_;
};

}  // namespace

void walkList(const protocol::DrawList& list, const View& bottom, ListVisitor& visitor) {
  ListWalk(list, bottom, visitor).walkScope();
}

}  // namespace offstage::renderer
