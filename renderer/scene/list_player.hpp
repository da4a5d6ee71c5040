#pragma once

#include "renderer/scene/list_walk.hpp"
#include "renderer/scene/scene_context.hpp"

namespace offstage::renderer {

// Plays draw lists in the manner of Flax's Render2D.
class ListPlayer final : private ListVisitor {
 public:
  explicit ListPlayer(const SceneContext& scene) : scene_(scene), canvas_(scene.canvas) {}

  // The view is the bottom of each stack.
  void play(const protocol::DrawList& list, const View& view) { walkList(list, view, *this); }

  // Paints one drawable in its own view, playing it if it is a list.
  void paint(const Measured& measured, const View& view);

 private:
  void drawable(const protocol::Drawable& drawable, const View& view) override;
  Clip clip(const protocol::PushClip& push, const View& view) override;
  void layer(const protocol::PushLayer& push, const View& view, const PaintStep& content) override;

  void begin(const Measured& measured, View view);
  void project(const Measured& measured, const Rect& viewport, const View& view);

  const SceneContext& scene_;
  Canvas& canvas_;
  bool snapping_ = false;
  Affine grid_;  // From the whole numbers that snapping rounds to, to the target.
};

}  // namespace offstage::renderer
