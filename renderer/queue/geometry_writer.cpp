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

size_t floatsOf(const DrawCall& call) {
  return call.vertexCount * (2 + 4 * call.program.constants());
}

std::array<Point, 4> cornersOf(const PixelRect& rect) {
  const auto at = [](int x, int y) { return Point{static_cast<float>(x), static_cast<float>(y)}; };
  return {at(rect.left, rect.top), at(rect.right, rect.top), at(rect.right, rect.bottom),
          at(rect.left, rect.bottom)};
}

void writeCall(const Frame& frame, const DrawCall& call, PatchGeometry& geometry) {
  float* vertex = geometry.vertices.data() + call.firstFloat;
  uint32_t* index = geometry.indices.data() + call.firstIndex;
  const int constantFloats = 4 * call.program.constants();
  const float* verticesEnd = geometry.vertices.data() + geometry.vertices.size();
  const uint32_t* indicesEnd = geometry.indices.data() + geometry.indices.size();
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

void countGeometry(const Frame& frame, Plan& plan) {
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
    floats += floatsOf(*call);
    indices += call->indexCount;
  }
}

PatchGeometry writeGeometry(const Frame& frame, const Plan& plan) {
  std::vector<const DrawCall*> calls;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call != nullptr && !call->state.is3d()) calls.push_back(call);
  }
  PatchGeometry geometry;
  if (calls.empty()) return geometry;
  const DrawCall& last = *calls.back();
  geometry.vertices.resize(last.firstFloat + floatsOf(last));
  geometry.indices.resize(last.firstIndex + last.indexCount);
  for (const DrawCall* call : calls) writeCall(frame, *call, geometry);
  return geometry;
}

}  // namespace offstage::renderer
