#pragma once

#include "renderer/drawables/measured.hpp"
#include "renderer/effects/clipping.hpp"
#include "renderer/effects/custom_shader.hpp"
#include "renderer/effects/filter_and_mask.hpp"
#include "renderer/effects/plane.hpp"

namespace offstage::renderer {

inline Owner ownerOf(const protocol::Drawable& drawable) { return {drawable.place, drawable.id}; }

struct Recording {
  Frame frame;
  std::vector<Warning> warnings;
  int64_t nodes = 0;
  int64_t culled = 0;
};

// Where the node visitor and the draw-list player both paint. It culls, counts, and tells commands
// and errors which part of the document they come from.
class Canvas {
 public:
  Canvas(PixelSize size, BitmapCaches& caches, const Limits& limits, WorkMeter& work,
         Subjects subjects)
      : context_(size, caches, limits, work, subjects),
        wholePicture_(PixelRect{0, 0, size.width, size.height}) {}

  // Must come first.
  void paintBackground(const protocol::Paint& paint, const Owner& owner, Size logical,
                       const View& view);

  // A camera's background, which unlike the picture's is painted over what is there.
  void paintViewport(const protocol::Paint& paint, const Owner& owner, Size box, const View& view);

  // Fills all of the view's clip with the paint of a box.
  void fillClip(const protocol::Paint& paint, Size box, const View& view);

  // The view's transform is the drawable's local space. A group or a list paints nothing here.
  void paint(const Measured& measured, const View& view);

  Clip clip(const protocol::ClipShape& shape, const Owner& owner, const View& view);
  Clip clip(const protocol::StencilClip& stencil, const Owner& owner, const View& view,
            const PaintStep& paint);
  // To the outline that a shape on a plane has on the screen.
  Clip clip(const protocol::ClipShape& shape, const glm::dmat4& toDevice, const Owner& owner,
            const View& view);
  // To the mask that `fields` has, within `area`.
  Clip clip(const protocol::FilterAndMask& fields, const Rect& area, const Owner& owner,
            const View& view, const PaintStep& paintMask);
  void filter(const FilterSubject& subject, const Owner& owner, const View& view,
              const PaintStep& paint, const PaintStep& paintMask);
  void shade(const protocol::Shader& shader, Resources& resources, const ShaderBox& box,
             SubtreeSpace space, const Owner& owner, const View& view, const PaintStep& paint);
  // The pixels of the camera's viewport, or of the innermost shader's box. A plane has none.
  const std::optional<PixelRect>& wholePicture() const { return wholePicture_; }
  void layer(const protocol::LayerEffects& effects, const Owner& owner, const View& view,
             const PaintStep& paint);

  void model(const Measured& measured, const ModelPlacement& placement, const View& view);
  void plane(const Plane& plane, const Owner& owner, const View& view, const PaintStep& paint);
  void flat(double z, Depth depth, const Owner& owner, const View& view, const PaintStep& paint);

  // What `paint` paints has five queues of its own, and takes the current rank as one.
  void group(const std::function<void()>& paint);
  void setRank(const Rank& rank) { context_.recorder.setRank(rank); }
  // To what follows, `viewport` is the whole picture. It lies within the frame.
  void setCamera(size_t camera, const PixelRect& viewport);

  void countNode() { ++nodes_; }
  int64_t nodes() const { return nodes_; }
  Recording finish();

 private:
  void warn(const Measured& measured, const View& view);
  PaintStep restoringOwner(const Owner& owner, const PaintStep& paint);
  PaintStep paintingMask(const Owner& owner, const PaintStep& paint);

  PaintContext context_;
  std::optional<PixelRect> wholePicture_;
  bool onPlane_ = false;
  int64_t nodes_ = 0;
  int64_t culled_ = 0;
};

}  // namespace offstage::renderer
