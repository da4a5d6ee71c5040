#pragma once

#include "renderer/effects/shadows.hpp"

namespace offstage::renderer {

// What a rect and an image share: a box with a border and inset shadows over its content.
class BorderedBox {
 public:
  // `border` may be null. `view` gives only the direction of y.
  BorderedBox(const Box& box, const protocol::Border* border, const View& view);

  const Contour& inside() const { return inside_; }
  // The shape to clip an image to. It is inside(), but its corners reach under an opaque border, so
  // that the background does not show between two anti-aliased edges.
  Contour pictureFrame() const;
  // The box for a fill, which stops short of the edge where an opaque border hides that. Otherwise
  // it would tinge the border's soft edge.
  Box underBorder() const;

  // Calls `paint`, which paints the content and the border, so that they fade and blend as one.
  void paintAsOne(PaintContext& context, const View& view, const PaintStep& paint) const;
  void paintOverContent(PaintContext& context, const protocol::Shadows& shadows,
                        const View& view) const;

 private:
  // How far in from the edge the border hides everything.
  double hiddenWidth() const;

  Box box_;
  const protocol::Border* border_;
  Contour inside_;
};

}  // namespace offstage::renderer
