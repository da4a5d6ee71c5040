#include "renderer/queue/call_for_batch.hpp"

#include <algorithm>
#include <utility>

#include "renderer/queue/exact_texels.hpp"

namespace offstage::renderer {
namespace {

// Fewer pixels do not repay compiling one more variant.
constexpr double kWorthAProgram = 256 * 256;

double areaOf(const Frame& frame, const Batch& batch) {
  double area = 0;
  for (const CommandId id : batch) area += frame.commands[id].bounds.area();
  return area;
}

// llvmpipe fills an upright rectangle faster than its two triangles, but only if no input is flat.
// Interpolating a constant is exact, and pays if there are few constants or the quads are small.
bool gainsFromRectangles(const Frame& frame, const Program& program, const Batch& batch) {
  constexpr double kSmallQuad = 64 * 64;
  if (program.constants() > kMostInterpolatedConstants) return false;
  if (program.filter == Filter::Nearest || program.coverage == Coverage::Fade) {
    double patches = 0;
    for (const CommandId id : batch) patches += frame.commands[id].patchCount;
    return areaOf(frame, batch) <= kSmallQuad * patches;
  }
  if (program.filter == Filter::None) return true;
  const auto isSmallQuad = [&](CommandId id) {
    const DrawCommand& command = frame.commands[id];
    return command.patchCount > 0 && command.bounds.area() <= kSmallQuad &&
           frame.patches[command.firstPatch].pointCount == 0;
  };
  return 2 * std::ranges::count_if(batch, isSmallQuad) > std::ssize(batch);
}

// llvmpipe compiles a program again to draw without blending.
bool gainsFromNotBlending(const Frame& frame, const Program& program, const Batch& batch) {
  return program.plain || program.filter == Filter::Blur || areaOf(frame, batch) >= kWorthAProgram;
}

}  // namespace

DrawCall callFor(const Frame& frame, TextureId target, Batch batch) {
  Shortcuts shortcuts{true, true, true};
  for (const CommandId id : batch) shortcuts = shortcuts & frame.commands[id].shortcuts;
  const State& state = frame.commands[batch.front()].state;
  Program program = state.program;
  if (shortcuts.texelCenters && program.filter == Filter::Bilinear) {
    program.filter = Filter::Nearest;
  }
  if (shortcuts.covered) program.coverage = Coverage::Full;
  program.plain = program == Program{};
  program.exactTexels = target == kFrameTexture && program == Program{.filter = Filter::Bilinear} &&
                        hasExactTexels(frame, batch) && areaOf(frame, batch) >= kWorthAProgram;
  program.interpolated = gainsFromRectangles(frame, program, batch);
  const bool blending = !shortcuts.opaque || !gainsFromNotBlending(frame, program, batch);
  return {target, state, program, blending, std::move(batch)};
}

}  // namespace offstage::renderer
