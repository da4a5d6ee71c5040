#include "renderer/reuse/layer_cache.hpp"

#include "renderer/queue/shader_pass.hpp"
#include "renderer/reuse/patch_reads.hpp"

namespace offstage::renderer {
namespace {

struct LayerCost {
  double pixels = 0;  // Of plain shading, with the paintings that it reads.
  size_t commands = 0;
  std::optional<TextureId> reader;
};

void addShaderCost(const Frame& frame, TextureId target, IdVector<TextureId, LayerCost>& costs) {
  constexpr double kPixelsPerShadedPixel = 20;
  costs[target].pixels = kPixelsPerShadedPixel * frame.textures[target].bounds.area();
  const TextureId subtree = shaderOf(frame.textures[target])->subtree;
  if (subtree == kNoTexture) return;
  costs[subtree].reader = target;
  costs[target].pixels += costs[subtree].pixels;
}

IdVector<TextureId, LayerCost> costsOfLayers(const Frame& frame, const Plan& plan) {
  constexpr double kPixelsPerPatch = 200;
  constexpr double kPixelsPerBlurredPixel = 10;
  IdVector<TextureId, LayerCost> costs(frame.textures.size());
  for (const Step& step : plan.steps) {
    if (const auto* run = std::get_if<RunShader>(&step)) addShaderCost(frame, run->target, costs);
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr) continue;
    LayerCost& cost = costs[call->target];
    cost.commands += call->commands.size();
    forEachInput(call->state, [&](Input /*input*/, TextureId texture) {
      if (std::exchange(costs[texture].reader, call->target) != call->target) {
        cost.pixels += costs[texture].pixels;
      }
    });
    if (call->target == kFrameTexture) continue;
    const double weight = call->program.filter == Filter::Blur ? kPixelsPerBlurredPixel : 1;
    for (const CommandId id : call->commands) {
      for (const Patch& patch : patchesOf(frame, frame.commands[id])) {
        cost.pixels += kPixelsPerPatch + weight * patch.bounds.area();
      }
    }
  }
  return costs;
}

}  // namespace

KnownLayers LayerCache::find(const Frame& frame, const Plan& plan, const TileKeys& keys) {
  constexpr double kLeastCost = 50'000;
  constexpr double kLeastCostPerPixel = 3;
  constexpr double kMostPixels = 1 << 21;
  KnownLayers known;
  // A plane in 3D copies its texture from a painting.
  if (frame.objects3d.size() > 0) return known;
  const IdVector<TextureId, LayerCost> costs = costsOfLayers(frame, plan);
  for (TextureId id = idAfter(kFrameTexture); id < costs.nextId(); id = idAfter(id)) {
    const auto& [pixels, commands, reader] = costs[id];
    const double area = frame.textures[id].bounds.area();
    if (!reader || area > kMostPixels || pixels < std::max(kLeastCost, kLeastCostPerPixel * area)) {
      continue;
    }
    // Of a chain of passes, only the last is of use.
    if (*reader != kFrameTexture && costs[*reader].commands == 1) continue;
    const Digest key = digestOfVector(keys[id].values());
    if (auto layer = layers_.find(key)) {
      known.pixels.emplace(id, std::move(layer));
    } else {
      known.worthKeeping.emplace(id, key);
    }
  }
  return known;
}

void LayerCache::keep(const Digest& key, PremultipliedImage pixels) {
  layers_.get(key, [&] { return std::move(pixels); });
}

}  // namespace offstage::renderer
