#include "renderer/queue/plan.hpp"

#include <algorithm>

#include "renderer/queue/geometry_writer.hpp"

namespace offstage {
namespace {

DrawCall callFor(const Frame& frame, TextureId target, Batch batch) {
  Shortcuts shortcuts{true, true, true};
  for (const CommandId id : batch) shortcuts = shortcuts & frame.commands[id].shortcuts;
  const State& state = frame.commands[batch.front()].state;
  Program program = state.program;
  if (shortcuts.texelCenters && program.filter == Filter::Bilinear) {
    program.filter = Filter::Nearest;
  }
  if (shortcuts.covered) program.coverage = Coverage::Full;
  return {target, state, program, !shortcuts.opaque, std::move(batch)};
}

// Lists the steps that make a texture, each after those that make what it reads.
class Scheduler {
 public:
  Scheduler(const Frame& frame, const DrawOrder& order, Batching mode)
      : frame_(frame), order_(order), mode_(mode), made_(frame.textures.size()) {}

  void require(TextureId texture) {
    if (texture == kNoTexture || made_[texture]) return;
    made_[texture] = true;
    if (std::holds_alternative<Backdrop>(frame_.textures[texture].content)) {
      steps_.emplace_back(CopyBackdrop{texture});
    }
    for (Batch& batch : mergeCommands(frame_, texture, order_[texture], mode_)) {
      DrawCall call = callFor(frame_, texture, std::move(batch));
      for (const TextureId input : call.state.textures()) require(input);
      steps_.emplace_back(std::move(call));
    }
  }

  std::vector<Step> takeSteps() { return std::move(steps_); }

 private:
  const Frame& frame_;
  const DrawOrder& order_;
  Batching mode_;
  std::vector<bool> made_;
  std::vector<Step> steps_;
};

int64_t bytesOf(const Texture& texture) {
  const auto* page = std::get_if<AtlasPage>(&texture.content);
  return sizeOf(texture.bounds).area() * (page != nullptr ? page->channels : 4);
}

void appendWithReleases(const Frame& frame, std::vector<Step> steps, Plan& plan) {
  std::vector<int> readsLeft(frame.textures.size());
  for (const Step& step : steps) {
    if (const auto* call = std::get_if<DrawCall>(&step)) {
      for (const TextureId input : call->state.textures()) {
        if (input != kNoTexture) ++readsLeft[input];
      }
    }
  }
  std::vector<bool> live(frame.textures.size());
  int64_t liveBytes = 0;
  const auto touch = [&](TextureId texture) {
    if (texture == kNoTexture || live[texture]) return;
    live[texture] = true;
    liveBytes += bytesOf(frame.textures[texture]);
    plan.peakTextureBytes = std::max(plan.peakTextureBytes, liveBytes);
  };
  for (Step& step : steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    const auto inputs = (call != nullptr ? call->state : State{}).textures();
    touch(call != nullptr ? call->target : std::get<CopyBackdrop>(step).texture);
    std::for_each(inputs.begin(), inputs.end(), touch);
    plan.steps.push_back(std::move(step));
    for (const TextureId input : inputs) {
      if (input == kNoTexture || --readsLeft[input] > 0) continue;
      plan.steps.emplace_back(Release{input});
      liveBytes -= bytesOf(frame.textures[input]);
    }
  }
}

}  // namespace

Plan makePlan(const Frame& frame, const DrawOrder& order, Batching mode) {
  Scheduler scheduler(frame, order, mode);
  scheduler.require(kFrameTexture);
  Plan plan{.mode = mode};
  appendWithReleases(frame, scheduler.takeSteps(), plan);
  writeGeometry(frame, plan);
  return plan;
}

BatchBreak breakBetween(const DrawCall& before, const DrawCall& after, Batching mode) {
  const State& a = before.state;
  const State& b = after.state;
  if (mode == Batching::Off) return BatchBreak::Off;
  if (before.target != after.target) return BatchBreak::Target;
  if (a.clip != b.clip) return BatchBreak::Clip;
  if (a.compositing != b.compositing || a.readsBackdrop() || b.readsBackdrop()) {
    return BatchBreak::Blend;
  }
  return a.program != b.program ? BatchBreak::Program : BatchBreak::Texture;
}

std::vector<TraceEntry> traceOf(const Frame& frame, const Plan& plan) {
  std::vector<TraceEntry> trace;
  int batch = 0;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr) continue;
    const double scale = std::get<Painting>(frame.textures[call->target].content).scale;
    for (const CommandId id : call->commands) {
      const Command& command = frame.commands[id];
      trace.push_back({std::string(command.owner.id),
                       command.owner.json != nullptr ? command.owner.json->pointer() : "",
                       command.queue, batch,
                       roundOut(Affine::scaling(scale, scale).boundsOf(toRect(command.bounds)))});
    }
    ++batch;
  }
  return trace;
}

}  // namespace offstage
