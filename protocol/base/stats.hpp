#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage {

// In the order they are drawn.
enum class Queue : uint8_t { Negative, Opaque3d, Transparent3d, Zero, Positive };
constexpr size_t kQueueCount = 5;

// Why a draw call could not join the one before it. The first that applies is reported.
enum class BatchBreak : uint8_t { Off, Target, Depth, Clip, Blend, Program, Texture, Buffer };
constexpr size_t kBatchBreakCount = 8;

// Cpu and Gpu draw through EGL.
enum class DeviceKind : uint8_t { Cpu, Gpu, Simd };
std::string_view nameOf(DeviceKind kind);

struct StageTimes {
  double parse = 0;
  double assets = 0;
  double visit = 0;
  double sort = 0;
  double batch = 0;
  double draw = 0;
  double readback = 0;
  double encode = 0;
  double total = 0;
};

// One frame's record.
struct Stats {
  int64_t nodes = 0;
  int64_t culled = 0;
  int64_t commands = 0;
  int64_t drawCalls = 0;
  int64_t vertices = 0;
  int64_t triangles = 0;
  int64_t textures = 0;
  int64_t passes = 0;
  std::array<int64_t, kQueueCount> queues{};
  std::array<int64_t, kBatchBreakCount> batchBreaks{};
  double overdraw = 0;  // The pixels that its commands cover, divided by the frame's.
  DeviceKind device = DeviceKind::Cpu;
  // These two depend on what was rendered before.
  int64_t reusedPixels = 0;
  StageTimes ms;
};

// One command, as it was drawn.
struct TraceEntry {
  std::string id;  // Empty if the drawable has none.
  std::string pointer;
  Queue queue = Queue::Zero;
  int batch = 0;
  PixelRect bounds;
  std::optional<BatchBreak> batchBreak;  // On the first command of each call after the first.
};

// Compact JSON in ASCII, fit for a header.
std::string toJson(const Stats& stats);
std::string toJson(const std::vector<TraceEntry>& trace);

}  // namespace offstage
