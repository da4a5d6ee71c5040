#pragma once

#include <glm/mat4x4.hpp>

#include "protocol/model/space.hpp"

namespace offstage::renderer {

// The size at which an inline mesh's texture has a texel for each pixel, wherever it shows within
// `clip`. Each side is a power of two, so that the frames of an animation share a few sizes.
PixelSize sharpTextureSize(const protocol::Mesh& mesh, const glm::dmat4& toDevice,
                           const Rect& clip);

}  // namespace offstage::renderer
