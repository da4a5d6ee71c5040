#pragma once

#include "renderer/effects/layer.hpp"
#include "renderer/queue/shader_pass.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {

// The pixels that a shader paints. An upright box has those of the frame that it touches, so a
// shader that copies its subtree changes nothing. Any other has pixels of its own, of the same
// size.
struct ShaderBox {
  static ShaderBox of(Size size, const View& view);

  bool isUpright() const { return toFrame == Affine{}; }
  // All that it may paint.
  Rect boundsInFrame() const;

  PixelRect pixels;  // With y down.
  Affine toFrame;    // From the space of `pixels`.
  Affine fromLocal;  // Into that space.
};

// Where a subtree can be painted. What is in 3D takes no 2D transform, and so needs the frame's.
enum class SubtreeSpace { Any, Frame };

// Paints what the shader makes of `paint`, under the view's clip, colour filter, tint and blend
// mode.
void paintShaded(PaintContext& context, ShaderPass pass, const ShaderBox& box, SubtreeSpace space,
                 const View& view, const PaintStep& paint);

// Copies a subtree that is already painted in the frame's space, for a pass to read.
TextureId paintIntoBox(PaintContext& context, const Surface& surface, const ShaderBox& box);
// Records the pass, and returns the material that shows its result. Absent if that is out of view.
std::optional<Material> runShader(PaintContext& context, ShaderPass pass, const ShaderBox& box,
                                  const View& view);

}  // namespace offstage::renderer
