#include "renderer/gl/patches/patch_geometry.hpp"

#include <algorithm>
#include <cstring>

namespace offstage::renderer {
namespace {

// Larger vertex buffers are freed after their frame.
constexpr size_t kLargestKeptFloats = 2 << 20;

constexpr size_t floatsInVertex(int constants) { return 2 + 4 * constants; }

// The vertices start with three of zeros, in any layout.
constexpr size_t kZeroFloats = 3 * floatsInVertex(kMostConstants);

std::array<Point, 4> cornersOf(const PixelRect& rect) {
  const auto at = [](int x, int y) { return Point{static_cast<float>(x), static_cast<float>(y)}; };
  return {at(rect.left, rect.top), at(rect.right, rect.top), at(rect.right, rect.bottom),
          at(rect.left, rect.bottom)};
}

// Copies each factor's constants to where `layout` has them.
void spreadConstants(const Float4* from, const Program& program, const Program& layout,
                     Float4* to) {
  const auto move = [&](int constants, int room) {
    OFFSTAGE_ASSERT(constants <= room);
    std::copy_n(from, constants, to);
    from += constants;
    to += room;
  };
  move(1, 1);
  move(program.fillConstants(), layout.fillConstants());
  move(program.imageConstants(), layout.imageConstants());
  move(program.coverageConstants(), layout.coverageConstants());
}

// Indices count from the call's first vertex.
void writeCall(const Frame& frame, const DrawCall& call, const Program& layout,
               std::span<float> vertices, std::span<uint32_t> indices) {
  const int given = call.program.constants();
  const int taken = layout.constants();
  OFFSTAGE_ASSERT(taken <= kMostConstants);
  std::array<Float4, kMostConstants> spread{};
  float* vertex = vertices.data();
  uint32_t* index = indices.data();
  uint32_t first = 0;
  for (const CommandId id : call.commands) {
    for (const Patch& patch : patchesOf(frame, frame.commands[id])) {
      const std::array<Point, 4> corners = cornersOf(patch.bounds);
      std::span<const Point> points = corners;
      OFFSTAGE_ASSERT(patch.firstPoint + patch.pointCount <= frame.points.size());
      if (patch.pointCount > 0) points = {&frame.points[patch.firstPoint], patch.pointCount};
      OFFSTAGE_ASSERT(patch.firstConstant + given <= frame.constants.size());
      OFFSTAGE_ASSERT((first + points.size()) * floatsInVertex(taken) <= vertices.size());
      OFFSTAGE_ASSERT(points.size() >= 3 &&
                      index - indices.data() + 3 * (points.size() - 2) <= indices.size());
      const Float4* constants = &frame.constants[patch.firstConstant];
      if (given != taken) {
        spreadConstants(constants, call.program, layout, spread.data());
        constants = spread.data();
      }
      for (const Point& point : points) {
        vertex[0] = point.x;
        vertex[1] = point.y;
        std::memcpy(vertex + 2, constants, taken * sizeof(Float4));
        vertex += floatsInVertex(taken);
      }
      for (uint32_t i = 2; i < points.size(); ++i) {
        *index++ = first;
        *index++ = first + i - 1;
        *index++ = first + i;
      }
      first += points.size();
    }
  }
}

// Points the shader's inputs at the bound vertex buffer.
void pointAtVertices(size_t firstFloat, int constants) {
  const auto stride = static_cast<GLsizei>(floatsInVertex(constants) * sizeof(float));
  const auto at = [&](int floats) { return bufferOffset((firstFloat + floats) * sizeof(float)); };
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, at(0));
  for (int i = 0; i < constants; ++i) {
    glEnableVertexAttribArray(1 + i);
    glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, stride, at(2 + 4 * i));
  }
  for (int i = constants; i < kMostConstants; ++i) glDisableVertexAttribArray(1 + i);
}

}  // namespace

void PatchGeometry::write(const Frame& frame, const Plan& plan, const LayoutOf& layoutOf) {
  ranges_.clear();
  floats_ = kZeroFloats;
  size_t indexCount = 0;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || call->state.is3d()) continue;
    const Range& range = ranges_[call] = {floats_, indexCount, layoutOf(*call)};
    floats_ += call->vertexCount * floatsInVertex(range.layout.constants());
    indexCount += call->indexCount;
  }
  std::vector<float> vertices(floats_);
  std::vector<uint32_t> indices(indexCount);
  for (const auto& [call, range] : ranges_) {
    writeCall(frame, *call, range.layout, std::span(vertices).subspan(range.firstFloat),
              std::span(indices).subspan(range.firstIndex));
  }
  buffers_.upload(std::as_bytes(std::span(vertices)), indices);
}

void PatchGeometry::freeIfLarge() {
  if (floats_ > kLargestKeptFloats) write({}, {}, {});
}

void PatchGeometry::bind(size_t firstFloat, const Program& layout) {
  buffers_.bind();
  // Mesa lays out a vertex array anew once it has changed a few times, and llvmpipe would then
  // compile again for the draws that came before.
  if (!std::exchange(hasBeenBound_, true)) {
    for (int constants = kMostConstants; constants > 0; --constants) {
      pointAtVertices(0, constants);
      glDrawArrays(GL_TRIANGLES, 0, 0);
    }
  }
  pointAtVertices(firstFloat, layout.constants());
}

void PatchGeometry::draw(const DrawCall& call, bool rectangles) {
  const Range& range = ranges_.at(&call);
  bind(range.firstFloat, range.layout);
  // llvmpipe cuts a long draw after every 1,023 indices, and finds rectangles only in a piece that
  // holds whole pairs.
  constexpr size_t kPieceIndices = 1020;
  if (call.indexCount <= kPieceIndices || !rectangles) {
    return glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(call.indexCount), GL_UNSIGNED_INT,
                          bufferOffset(range.firstIndex * sizeof(uint32_t)));
  }
  std::vector<GLsizei> counts;
  std::vector<const void*> starts;
  for (size_t done = 0; done < call.indexCount; done += kPieceIndices) {
    counts.push_back(static_cast<GLsizei>(std::min(kPieceIndices, call.indexCount - done)));
    starts.push_back(bufferOffset((range.firstIndex + done) * sizeof(uint32_t)));
  }
  glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(),
                      static_cast<GLsizei>(counts.size()));
}

void PatchGeometry::drawNothing(const Program& layout) {
  if (floats_ == 0) write({}, {}, {});
  bind(0, layout);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace offstage::renderer
