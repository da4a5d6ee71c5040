#pragma once

#include <map>

#include "renderer/image/bitmap.hpp"
#include "renderer/queue/plan.hpp"
#include "renderer/reuse/tile_set.hpp"

namespace offstage::renderer {

// What is known of a frame's layers from earlier frames.
struct KnownLayers {
  std::map<TextureId, std::shared_ptr<const PremultipliedImage>> pixels;
  std::map<TextureId, Digest> worthKeeping;  // Of the others, with the key for each.
};

// A smaller frame and plan, with the same textures and shaders.
struct PlanPart {
  Frame frame;
  Plan plan;                           // It still needs countGeometry().
  IdVector<TextureId, TileSet> drawn;  // The rest of each texture may hold anything.
};

// What gives the `wanted` tiles of a frame the pixels that the whole plan would. A layer that is
// worth keeping is drawn whole if most of it is needed.
PlanPart partOfPlan(const Frame& frame, const Plan& plan, const TileSet& wanted,
                    const KnownLayers& layers = {});

}  // namespace offstage::renderer
