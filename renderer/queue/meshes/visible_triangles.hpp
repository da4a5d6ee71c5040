#pragma once

#include <optional>
#include <vector>

#include "renderer/queue/object3d.hpp"

namespace offstage::renderer {

// The indices of an opaque mesh, in their order, less the triangles that face away, lie outside
// `bounds` or are wholly behind others of its own. It goes by the four samples of llvmpipe, which
// would shade them all. Absent if that is not worth finding out, or if the depth range cuts it.
std::optional<std::vector<uint32_t>> visibleTriangles(const Object3d& mesh,
                                                      const PixelRect& bounds);

}  // namespace offstage::renderer
