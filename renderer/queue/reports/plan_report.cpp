#include "renderer/queue/reports/plan_report.hpp"

#include <list>
#include <set>
#include <utility>

#include "renderer/queue/meshes/mesh_maps.hpp"
#include "renderer/queue/shader_pass.hpp"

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
  if (a.program != b.program || a.colorFilter != b.colorFilter) return BatchBreak::Program;
  // Each mesh has vertex buffers of its own.
  return a.textures() != b.textures() ? BatchBreak::Texture : BatchBreak::Buffer;
}

// The calls of a plan, with one for each run of a shader.
class ReportedCalls {
 public:
  ReportedCalls(const Frame& frame, const Plan& plan) {
    for (const Step& step : plan.steps) {
      if (const auto* call = std::get_if<DrawCall>(&step)) calls_.push_back(call);
      const auto* run = std::get_if<RunShader>(&step);
      if (run == nullptr) continue;
      const ShaderPass& pass = *shaderOf(frame.textures[run->target]);
      ofShaders_.push_back({.target = run->target,
                            .state = {.image = pass.subtree},
                            .commands = {pass.command},
                            .vertexCount = 3,
                            .indexCount = 3});
      calls_.push_back(&ofShaders_.back());
    }
  }

  auto begin() const { return calls_.begin(); }
  auto end() const { return calls_.end(); }

 private:
  std::vector<const DrawCall*> calls_;
  std::list<DrawCall> ofShaders_;
};

}  // namespace

void countDrawCalls(const Frame& frame, const Plan& plan, Stats& stats) {
  // Calls that `stats` already holds belong to an earlier picture, and so to another target.
  const DrawCall earlierPicture{.target = kNoTexture};
  const DrawCall* previous = &earlierPicture;
  for (const DrawCall* call : ReportedCalls(frame, plan)) {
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

void countTextures(const Frame& frame, const Plan& plan, Stats& stats) {
  std::set<TextureId> painted{kFrameTexture};
  std::set<TextureId> multisampled;
  std::set<TextureId> sampled;
  std::set<std::pair<const StraightImage*, MeshMap::Encoding>> meshImages;
  std::set<const EnvironmentMap*> environments;
  for (const DrawCall* call : ReportedCalls(frame, plan)) {
    painted.insert(call->target);
    if (const ShaderPass* pass = shaderOf(frame.textures[call->target])) {
      stats.textures += std::ranges::count_if(
          pass->channels, [](const ShaderChannel& channel) { return channel.pixels != nullptr; });
    }
    State state = call->state;
    if (state.is3d()) {
      multisampled.insert(call->target);
      const Object3d& object = frame.objects3d[frame.commands[call->commands.front()].object];
      for (const MeshMap& map : mapsOf(object)) {
        if (map.texture != nullptr) meshImages.insert(map.upload());
      }
      if (shadingOf(object) == SurfaceShading::Physical) {
        environments.insert(object.lighting->environment.get());
      }
      if (object.kind == Object3d::Kind::Plane) {
        // It reads a copy with mipmaps.
        painted.insert(std::exchange(state.image, kNoTexture));
        ++stats.textures;
      }
    }
    for (const TextureId input : state.textures()) {
      if (input == kNoTexture) continue;
      sampled.insert(input);
      if (std::holds_alternative<Painting>(frame.textures[input].content)) painted.insert(input);
    }
  }
  stats.passes += std::ssize(painted) + std::ssize(multisampled);
  stats.textures += std::ssize(sampled) + std::ssize(meshImages) + std::ssize(environments);
}

void appendTrace(const Frame& frame, const Plan& plan, int batch, std::vector<TraceEntry>& trace) {
  const DrawCall earlierPicture{.target = kNoTexture};
  const DrawCall* previous = &earlierPicture;
  for (const DrawCall* call : ReportedCalls(frame, plan)) {
    const auto& painting = std::get<Painting>(frame.textures[call->target].content);
    const Affine toFrame = Affine::scaling(painting.scale, painting.scale);
    const size_t first = trace.size();
    for (const CommandId id : call->commands) {
      const DrawCommand& command = frame.commands[id];
      trace.push_back(
          {std::string(command.owner.id), command.owner.place.pointer(), command.queue, batch,
           painting.shownAt.value_or(roundOut(toFrame.boundsOf(toRect(command.bounds))))});
    }
    if (batch > 0 && first < trace.size()) {
      trace[first].batchBreak = breakBetween(*previous, *call, plan.mode);
    }
    previous = call;
    ++batch;
  }
}

}  // namespace offstage::renderer
