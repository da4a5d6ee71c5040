#include "renderer/drawables/overlap.hpp"

#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {
namespace {

Overlap overlapUnder(const protocol::Paint& upper) {
  return isOpaque(upper) ? Overlap::Hidden : Overlap::Mixed;
}

Overlap overlapIn(const protocol::Style& style) {
  if (!style.shadows.empty()) return Overlap::Mixed;
  return style.fill && style.stroke ? overlapUnder(*style.stroke) : Overlap::None;
}

// Each kind has to answer, as there is no overload for the rest.
struct OverlapFinder {
  Overlap operator()(const protocol::RectShape& rect) const {
    if (!rect.border) return overlapIn(rect.style);
    if (rect.style.stroke) return Overlap::Mixed;
    return std::max(overlapIn(rect.style), overlapUnder(rect.border->fill));
  }
  Overlap operator()(const protocol::EllipseShape& shape) const { return overlapIn(shape.style); }
  Overlap operator()(const protocol::LineShape& shape) const { return overlapIn(shape.style); }
  Overlap operator()(const protocol::PathShape& shape) const { return overlapIn(shape.style); }

  Overlap operator()(const protocol::Image& image) const {
    if (!image.shadows.empty() || (image.paints && image.paints->stroke)) return Overlap::Mixed;
    return image.border ? overlapUnder(image.border->fill) : Overlap::None;
  }

  Overlap operator()(const protocol::Text& text) const {
    Overlap overlap = text.background ? Overlap::Mixed : Overlap::None;
    for (const protocol::Span& span : text.spans) {
      const protocol::Style& style = span.style;
      if (!style.shadows.empty() || span.decoration || span.background) return Overlap::Mixed;
      if (!style.stroke) continue;
      overlap = std::max(
          {overlap, overlapUnder(*style.stroke), overlapUnder(style.fill.value_or(kBlack))});
    }
    return overlap;
  }

  Overlap operator()(const protocol::Triangles& /*triangles*/) const { return Overlap::Mixed; }
  Overlap operator()(const protocol::Points& /*points*/) const { return Overlap::Hidden; }
  Overlap operator()(const protocol::QrCode& /*code*/) const { return Overlap::None; }
  Overlap operator()(const protocol::TileMap& /*map*/) const { return Overlap::None; }
  Overlap operator()(const protocol::Particles& /*particles*/) const { return Overlap::Subtree; }
  Overlap operator()(const protocol::BackdropBlur& /*pane*/) const { return Overlap::None; }
  Overlap operator()(const protocol::Group& /*group*/) const { return Overlap::None; }
  Overlap operator()(const protocol::DrawList& /*list*/) const { return Overlap::Subtree; }
  Overlap operator()(const protocol::Mesh& /*mesh*/) const { return Overlap::Subtree; }
};

}  // namespace

Overlap overlapOf(const protocol::Drawable& drawable) {
  return std::visit(OverlapFinder{}, drawable.content);
}

}  // namespace offstage::renderer
