#pragma once

#include <algorithm>
#include <cstdint>

namespace offstage {

// No number in a document is larger, so arithmetic on them stays finite.
constexpr double kLargestNumber = 1e9;

// Names a ceiling in an Error. SheetSide is a sheet job's own `maxSize`; the rest are in Limits.
enum class Limit {
  Body,
  Side,
  FramePixels,
  Frames,
  TotalPixels,
  SourcePixels,
  Nodes,
  Depth,
  Work,
  TotalWork,
  TextureBytes,
  CacheBytes,
  SheetSide,
};

// Ceilings on one render.
struct Limits {
  int64_t maxBody = 64 << 20;  // Bytes in a request, a document or an asset file.
  int64_t maxSide = 16'384;
  int64_t maxFramePixels = 64'000'000;
  int64_t maxFrames = 1'000;
  int64_t maxTotalPixels = 2'000'000'000;
  int64_t maxSourcePixels = 1 << 28;
  int64_t maxNodes = 500'000;  // Scene nodes and draw-list entries.
  int64_t maxDepth = 256;
  int64_t maxWork = 3'000'000'000;  // In a frame. One unit is the cost of shading one plain pixel.
  int64_t maxTotalWork = 10'000'000'000;
  int64_t maxTextureBytes = 1 << 30;  // Masks, images and layers held at one time.
  int64_t maxCacheBytes = 128 << 20;  // Kept from one render to the next.

  // Values in a JSON text. It bounds the memory of reading, and grows with a raised maxNodes.
  int64_t maxValues() const { return 16 * std::clamp<int64_t>(maxNodes, 500'000, INT32_MAX); }
};

}  // namespace offstage
