#pragma once

#include "renderer/queue/batcher.hpp"

namespace offstage::renderer {

struct DrawCall {
  TextureId target = kFrameTexture;
  State state;
  Program program;  // The state's, less what the shortcuts allow.
  bool blending = true;
  Batch commands;
  size_t vertexCount = 0;
  size_t indexCount = 0;
};

struct CopyBackdrop {
  TextureId texture = kNoTexture;
};

// Paints a texture with the custom shader that its Painting holds. Only GL can take this step.
struct RunShader {
  TextureId target = kNoTexture;
};

struct Release {
  TextureId texture = kNoTexture;
};

// 3D calls come between these two, which copy a part of the target to its multisampled copy and
// back. That copy keeps its depth until another camera draws on the target.
struct Enter3d {
  TextureId target = kFrameTexture;
  PixelRect bounds;
  bool clearsDepth = false;
};
struct Leave3d : Enter3d {};

using Step = std::variant<DrawCall, CopyBackdrop, RunShader, Release, Enter3d, Leave3d>;

// What a device is to do, in order. A texture is made just before its first use and released after
// its last, so memory follows the depth of the layers and not their number.
struct Plan {
  protocol::Batching mode = protocol::Batching::Reorder;
  std::vector<Step> steps;
  int64_t peakTextureBytes = 0;
};

Plan makePlan(const Frame& frame, const DrawOrder& order, protocol::Batching mode);

// Gives each 2D call, which has none yet, its numbers of vertices and indices.
void countGeometry(const Frame& frame, Plan& plan);

// What the draw calls cost apart from their pixels, in WorkMeter units.
double callWork(const Plan& plan);

}  // namespace offstage::renderer
