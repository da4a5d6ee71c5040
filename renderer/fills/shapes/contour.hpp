#pragma once

#include "renderer/fills/shapes/box_fill.hpp"

namespace offstage::renderer {

// A box whose corners are quarters of ellipses, as those inside an uneven border are.
struct Contour {
  Rect rect;
  std::array<Vec2, 4> radii{};  // They may reach past the far sides, which then cut them.

  static Contour of(const Box& box);

  // Absent unless its corners are circular, and fit.
  std::optional<Box> asBox() const;
  // Adds its outline as a subpath, unless it is empty.
  void addTo(protocol::Path& path) const;
  protocol::ClipShape asClip(const View& view) const;

  // What a border of these widths leaves. They are in the order of local space.
  Contour inside(const protocol::Insets& widths) const;
  // Grown or shrunk as by the spread of a CSS shadow.
  Contour spread(double by) const;
};

// Widths as a document gives them, in the order of the view's local space.
protocol::Insets localSides(const protocol::Insets& widths, const View& view);

// Paints what lies in `outer` but not in `inner`, which is inside it.
void fillBetween(PaintContext& context, const Material& material, const Contour& outer,
                 const Contour& inner, const View& view);

}  // namespace offstage::renderer
