#pragma once

#include "renderer/queue/batcher.hpp"

namespace offstage {

struct DrawCall {
  TextureId target = kFrameTexture;
  State state;
  Program program;  // The state's, less what the shortcuts allow.
  bool blending = true;
  Batch commands;
  // A vertex is x, y and the program's constants. Indices count from the call's first vertex.
  size_t firstFloat = 0;
  size_t vertexCount = 0;
  size_t firstIndex = 0;
  size_t indexCount = 0;
};

struct CopyBackdrop {
  TextureId texture = kNoTexture;
};

struct Release {
  TextureId texture = kNoTexture;
};

using Step = std::variant<DrawCall, CopyBackdrop, Release>;

// What GL is to do, in order. A texture is made just before its first use and released after its
// last, so memory follows the depth of the layers and not their number.
struct Plan {
  Batching mode = Batching::Reorder;
  std::vector<Step> steps;
  std::vector<float> vertices;
  std::vector<uint32_t> indices;
  int64_t peakTextureBytes = 0;
};

Plan makePlan(const Frame& frame, const DrawOrder& order, Batching mode);

BatchBreak breakBetween(const DrawCall& before, const DrawCall& after, Batching mode);

std::vector<TraceEntry> traceOf(const Frame& frame, const Plan& plan);

}  // namespace offstage
