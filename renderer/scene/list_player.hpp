#pragma once

#include "renderer/scene/scene_context.hpp"

namespace offstage::renderer {

// Plays draw lists in the manner of Flax's Render2D.
class ListPlayer {
 public:
  explicit ListPlayer(const SceneContext& scene) : scene_(scene), canvas_(scene.canvas) {}

  // The view is the bottom of each stack.
  void play(const protocol::DrawList& list, const View& view);

  // Paints one drawable in its own view, playing it if it is a list.
  void paint(const Measured& measured, const View& view);

 private:
  struct Stacks;
  using Cursor = std::span<const protocol::Operation>;

  void begin(const Measured& measured, View view);
  void project(const Measured& measured, const Rect& viewport, const View& view);
  // Consumes operations up to the end, or up to the pop of the layer that they are in.
  void playScope(Cursor& rest, const View& base);
  void playLayer(const protocol::PushLayer& push, Cursor& rest, View view);

  const SceneContext& scene_;
  Canvas& canvas_;
  bool snapping_ = false;
  Affine grid_;  // From the whole numbers that snapping rounds to, to the target.
};

}  // namespace offstage::renderer
