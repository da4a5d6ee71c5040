#include "renderer/queue/plan.hpp"

#include <algorithm>
#include <utility>

#include "renderer/queue/call_for_batch.hpp"
#include "renderer/queue/shader_pass.hpp"

namespace offstage::renderer {
namespace {

// The target itself, and four samples each of colour and depth.
constexpr int kCopiesIn3d = 9;

// Lists the steps that make a texture, each after those that make what it reads.
class Scheduler {
 public:
  Scheduler(const Frame& frame, const DrawOrder& order, protocol::Batching mode)
      : frame_(frame), order_(order), mode_(mode), made_(frame.textures.size()) {}

  void require(TextureId texture) {
    if (texture == kNoTexture || made_[texture]) return;
    made_[texture] = true;
    if (std::holds_alternative<Backdrop>(frame_.textures[texture].content)) {
      steps_.emplace_back(CopyBackdrop{texture});
    }
    if (const ShaderPass* pass = shaderOf(frame_.textures[texture])) {
      require(pass->subtree);
      steps_.emplace_back(RunShader{texture});
    }
    const std::vector<CommandId>& order = order_[texture];
    std::optional<size_t> depthOf;  // The camera whose depth the target holds.
    for (auto first = order.begin(); first != order.end();) {
      const std::optional<size_t> camera = cameraOf(*first);
      const auto end =
          std::find_if(first, order.end(), [&](CommandId id) { return cameraOf(id) != camera; });
      if (camera) {
        schedule3d(texture, {first, end}, depthOf && depthOf != camera);
        depthOf = camera;
      } else {
        schedule2d(texture, {first, end});
      }
      first = end;
    }
  }

  std::vector<Step> takeSteps() { return std::move(steps_); }

 private:
  // Absent in 2D.
  std::optional<size_t> cameraOf(CommandId id) const {
    const DrawCommand& command = frame_.commands[id];
    if (!command.state.is3d()) return std::nullopt;
    return frame_.objects3d[command.object].camera;
  }

  void schedule2d(TextureId target, std::span<const CommandId> run) {
    for (Batch& batch : mergeCommands(frame_, target, run, mode_)) {
      DrawCall call = callFor(frame_, target, std::move(batch));
      for (const TextureId input : call.state.textures()) require(input);
      steps_.emplace_back(std::move(call));
    }
  }

  void schedule3d(TextureId target, std::span<const CommandId> run, bool clearsDepth) {
    PixelRect bounds;
    for (const CommandId id : run) {
      bounds = bounds.united(frame_.commands[id].bounds);
      for (const TextureId input : frame_.commands[id].state.textures()) require(input);
    }
    steps_.emplace_back(Enter3d{target, bounds, clearsDepth});
    for (const CommandId id : run) {
      DrawCall call = callFor(frame_, target, {id});
      const Primitive* primitive = frame_.objects3d[frame_.commands[id].object].primitive.get();
      call.vertexCount = primitive != nullptr ? primitive->vertices.size() : 4;
      call.indexCount = primitive != nullptr ? primitive->indices.size() : 6;
      steps_.emplace_back(std::move(call));
    }
    steps_.emplace_back(Leave3d{{target, bounds}});
  }

  const Frame& frame_;
  const DrawOrder& order_;
  protocol::Batching mode_;
  IdVector<TextureId, bool> made_;
  std::vector<Step> steps_;
};

int64_t bytesOf(const Texture& texture) {
  const auto* page = std::get_if<AtlasPage>(&texture.content);
  return sizeOf(texture.bounds).area() * (page != nullptr ? page->channels : 4);
}

std::array<TextureId, 4> inputsOf(const Frame& frame, const Step& step) {
  if (const auto* call = std::get_if<DrawCall>(&step)) return call->state.textures();
  const auto* run = std::get_if<RunShader>(&step);
  return State{.image =
                   run != nullptr ? shaderOf(frame.textures[run->target])->subtree : kNoTexture}
      .textures();
}

void appendWithReleases(const Frame& frame, std::vector<Step> steps, Plan& plan) {
  IdVector<TextureId, int> readsLeft(frame.textures.size());
  for (const Step& step : steps) {
    for (const TextureId input : inputsOf(frame, step)) {
      if (input != kNoTexture) ++readsLeft[input];
    }
  }
  IdVector<TextureId, int64_t> heldBytes(frame.textures.size());
  int64_t liveBytes = 0;
  const auto hold = [&](TextureId texture, int copies) {
    if (texture == kNoTexture) return;
    const int64_t bytes = std::max(heldBytes[texture], copies * bytesOf(frame.textures[texture]));
    liveBytes += bytes - std::exchange(heldBytes[texture], bytes);
    plan.peakTextureBytes = std::max(plan.peakTextureBytes, liveBytes);
  };
  for (Step& step : steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    const auto inputs = inputsOf(frame, step);
    if (call != nullptr) hold(call->target, call->state.is3d() ? kCopiesIn3d : 1);
    if (const auto* copy = std::get_if<CopyBackdrop>(&step)) hold(copy->texture, 1);
    for (const TextureId input : inputs) hold(input, 1);
    if (const auto* run = std::get_if<RunShader>(&step)) {
      hold(run->target, 1);
      const int64_t channels = channelBytesOf(*shaderOf(frame.textures[run->target]));
      plan.peakTextureBytes = std::max(plan.peakTextureBytes, liveBytes + channels);
    }
    plan.steps.push_back(std::move(step));
    for (const TextureId input : inputs) {
      if (input == kNoTexture || --readsLeft[input] > 0) continue;
      plan.steps.emplace_back(Release{input});
      liveBytes -= heldBytes[input];
    }
  }
}

}  // namespace

Plan makePlan(const Frame& frame, const DrawOrder& order, protocol::Batching mode) {
  Scheduler scheduler(frame, order, mode);
  scheduler.require(kFrameTexture);
  Plan plan{.mode = mode};
  appendWithReleases(frame, scheduler.takeSteps(), plan);
  countGeometry(frame, plan);
  return plan;
}

void countGeometry(const Frame& frame, Plan& plan) {
  for (Step& step : plan.steps) {
    auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || call->state.is3d()) continue;
    const size_t constants = call->program.constants();
    for (const CommandId id : call->commands) {
      for (const Patch& patch : patchesOf(frame, frame.commands[id])) {
        OFFSTAGE_ASSERT(patch.firstConstant + constants <= frame.constants.size());
        const size_t points = patch.pointCount > 0 ? patch.pointCount : 4;
        call->vertexCount += points;
        call->indexCount += 3 * (points - 2);
      }
    }
  }
}

double callWork(const Plan& plan) {
  constexpr double kCallWork = 1'000;
  // A copy of the backdrop waits for all that was drawn before it.
  constexpr double kWaitingWork = 10'000;
  constexpr double kCopyWork = 500;
  double work = 0;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr) continue;
    work += kCallWork;
    if (call->state.readsBackdrop()) work += kWaitingWork + kCopyWork * call->commands.size();
  }
  return work;
}

}  // namespace offstage::renderer
