#include "renderer/queue/plan_report.hpp"

namespace offstage::renderer {
namespace {

BatchBreak breakBetween(const DrawCall& before, const DrawCall& after, protocol::Batching mode) {
  const State& a = before.state;
  const State& b = after.state;
  if (mode == protocol::Batching::Off) return BatchBreak::Off;
  if (before.target != after.target) return BatchBreak::Target;
  if (a.depth != b.depth) return BatchBreak::Depth;
  if (a.clip != b.clip) return BatchBreak::Clip;
  if (a.compositing != b.compositing || a.readsBackdrop() || b.readsBackdrop()) {
    return BatchBreak::Blend;
  }
  if (a.program != b.program) return BatchBreak::Program;
  // Each mesh has vertex buffers of its own.
  return a.textures() != b.textures() ? BatchBreak::Texture : BatchBreak::Buffer;
}

}  // namespace

void countDrawCalls(const Frame& frame, const Plan& plan, Stats& stats) {
  // Calls that `stats` already holds belong to an earlier picture, and so to another target.
  const DrawCall earlierPicture{.target = kNoTexture};
  const DrawCall* previous = &earlierPicture;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr) continue;
    if (stats.drawCalls++ > 0) {
      ++stats.batchBreaks[static_cast<size_t>(breakBetween(*previous, *call, plan.mode))];
    }
    stats.commands += std::ssize(call->commands);
    stats.vertices += static_cast<int64_t>(call->vertexCount);
    stats.triangles += static_cast<int64_t>(call->indexCount / 3);
    for (const CommandId id : call->commands) {
      ++stats.queues[static_cast<size_t>(frame.commands[id].queue)];
    }
    previous = call;
  }
}

void appendTrace(const Frame& frame, const Plan& plan, int batch, std::vector<TraceEntry>& trace) {
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr) continue;
    const auto& painting = std::get<Painting>(frame.textures[call->target].content);
    const Affine toFrame = Affine::scaling(painting.scale, painting.scale);
    for (const CommandId id : call->commands) {
      const DrawCommand& command = frame.commands[id];
      trace.push_back(
          {std::string(command.owner.id), command.owner.place.pointer(), command.queue, batch,
           painting.shownAt.value_or(roundOut(toFrame.boundsOf(toRect(command.bounds))))});
    }
    ++batch;
  }
}

}  // namespace offstage::renderer
