#pragma once

#include "renderer/canvas/clipping.hpp"
#include "renderer/canvas/measurer.hpp"
#include "renderer/canvas/solid_painter.hpp"
#include "renderer/canvas/warning_log.hpp"

namespace offstage::renderer {

struct Recording {
  Frame frame;
  std::vector<Warning> warnings;
  int64_t nodes = 0;
  int64_t culled = 0;
};

// Turns drawables into commands. The node visitor and the draw-list player both paint here.
class Canvas {
 public:
  Canvas(PixelSize size, BitmapCaches& caches, const Limits& limits, WorkMeter& work)
      : easel_(size, caches, limits, work) {}

  // Must come first.
  void paintBackground(const protocol::Paint& paint, const Owner& owner, Size logical,
                       const View& view);

  // The view's transform is the drawable's local space. A group or a list paints nothing here.
  void paint(const Measured& measured, const View& view);

  Clip clip(const protocol::ClipShape& shape, const Owner& owner, const View& view);
  Clip clip(const protocol::StencilClip& stencil, const Owner& owner, const View& view,
            const Painter& paint);
  // To the outline that a shape on a plane has on the screen.
  Clip clip(const protocol::ClipShape& shape, const glm::dmat4& toDevice, const Owner& owner,
            const View& view);
  void layer(const protocol::LayerEffects& effects, const Owner& owner, const View& view,
             const Painter& paint);

  void model(const PlacedModel& placed, const Viewpoint& viewpoint, const Owner& owner,
             const View& view);
  void plane(const Plane& plane, const Owner& owner, const View& view, const Painter& paint);
  void flat(double z, Depth depth, const Owner& owner, const View& view, const Painter& paint);

  // What `paint` paints has five queues of its own, and takes the current rank as one.
  void group(const std::function<void()>& paint);
  void setRank(const Rank& rank) { easel_.recorder.setRank(rank); }

  void countNode() { ++nodes_; }
  Recording finish();

 private:
  Painter restoringOwner(const Owner& owner, const Painter& paint);

  Easel easel_;
  WarningLog warnings_;
  bool onPlane_ = false;
  int64_t nodes_ = 0;
  int64_t culled_ = 0;
};

}  // namespace offstage::renderer
