#pragma once

#include "renderer/canvas/canvas.hpp"

namespace offstage {

// Plays draw lists in the manner of Flax's Render2D.
class ListPlayer {
 public:
  ListPlayer(Canvas& canvas, Measurer& measurer) : canvas_(canvas), measurer_(measurer) {}

  // The view is the bottom of each stack.
  void play(const DrawList& list, const View& view);

  // Paints one drawable in its own view, playing it if it is a list.
  void paint(const Measured& measured, const View& view);

 private:
  struct Stacks;
  using Cursor = std::span<const Operation>;

  // Consumes operations up to the end, or up to the pop of the layer that they are in.
  void playScope(Cursor& rest, const View& base);
  void playLayer(const PushLayer& push, Cursor& rest, View view);

  Canvas& canvas_;
  Measurer& measurer_;
};

}  // namespace offstage
