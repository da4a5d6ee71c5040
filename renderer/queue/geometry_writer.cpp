#include "renderer/queue/geometry_writer.hpp"

#include <cstring>

namespace offstage::renderer {
namespace {

template <typename Visit>
void forEachPatch(const Frame& frame, const DrawCall& call, Visit&& visit) {
  for (const CommandId id : call.commands) {
    for (const Patch& patch : patchesOf(frame, frame.commands[id])) visit(patch);
  }
}

std::array<Point, 4> cornersOf(const PixelRect& rect) {
  const auto at = [](int x, int y) { return Point{static_cast<float>(x), static_cast<float>(y)}; };
  return {at(rect.left, rect.top), at(rect.right, rect.top), at(rect.right, rect.bottom),
          at(rect.left, rect.bottom)};
}

void writeCall(const Frame& frame, const DrawCall& call, Plan& plan) {
  float* vertex = plan.vertices.data() + call.firstFloat;
  uint32_t* index = plan.indices.data() + call.firstIndex;
  const int constantFloats = 4 * call.program.constants();
  const float* verticesEnd = plan.vertices.data() + plan.vertices.size();
  const uint32_t* indicesEnd = plan.indices.data() + plan.indices.size();
  uint32_t first = 0;
  forEachPatch(frame, call, [&](const Patch& patch) {
    const std::array<Point, 4> corners = cornersOf(patch.bounds);
    std::span<const Point> points = corners;
    OFFSTAGE_ASSERT(patch.firstPoint + patch.pointCount <= frame.points.size());
    if (patch.pointCount > 0) points = {&frame.points[patch.firstPoint], patch.pointCount};
    OFFSTAGE_ASSERT(patch.firstConstant + constantFloats / 4 <= frame.constants.size());
    OFFSTAGE_ASSERT(verticesEnd - vertex >= std::ssize(points) * (2 + constantFloats));
    OFFSTAGE_ASSERT(points.size() >= 3 && indicesEnd - index >= 3 * (std::ssize(points) - 2));
    for (const Point& point : points) {
      *vertex++ = point.x;
      *vertex++ = point.y;
      std::memcpy(vertex, &frame.constants[patch.firstConstant], constantFloats * sizeof(float));
      vertex += constantFloats;
    }
    for (uint32_t i = 2; i < points.size(); ++i) {
      *index++ = first;
      *index++ = first + i - 1;
      *index++ = first + i;
    }
    first += points.size();
  });
}

}  // namespace

void writeGeometry(const Frame& frame, Plan& plan) {
  size_t floats = 0;
  size_t indices = 0;
  for (Step& step : plan.steps) {
    auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || call->state.is3d()) continue;
    forEachPatch(frame, *call, [&](const Patch& patch) {
      const size_t points = patch.pointCount > 0 ? patch.pointCount : 4;
      call->vertexCount += points;
      call->indexCount += 3 * (points - 2);
    });
    call->firstFloat = floats;
    call->firstIndex = indices;
    floats += call->vertexCount * (2 + 4 * call->program.constants());
    indices += call->indexCount;
  }
  plan.vertices.resize(floats);
  plan.indices.resize(indices);
  for (const Step& step : plan.steps) {
    if (const auto* call = std::get_if<DrawCall>(&step)) writeCall(frame, *call, plan);
  }
}

}  // namespace offstage::renderer
