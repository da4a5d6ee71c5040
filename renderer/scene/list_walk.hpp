#pragma once

#include "renderer/effects/layer.hpp"

namespace offstage::renderer {

// Is told of a draw list's entries. Each view is the top of the stacks at that entry.
class ListVisitor {
 public:
  virtual ~ListVisitor() = default;

  // Of a visible one.
  virtual void drawable(const protocol::Drawable& drawable, const View& view) = 0;
  // Returns the clip of what follows.
  virtual Clip clip(const protocol::PushClip& push, const View& view) = 0;
  // Must call `content` once, with the view that the layer's entries start from.
  virtual void layer(const protocol::PushLayer& push, const View& view,
                     const PaintStep& content) = 0;
};

// Follows a list's pushes and pops. `bottom` is the bottom of each stack.
void walkList(const protocol::DrawList& list, const View& bottom, ListVisitor& visitor);

}  // namespace offstage::renderer
