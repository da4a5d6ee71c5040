#pragma once

#include <functional>

#include "renderer/assets/asset.hpp"
#include "renderer/pack/sheet_builder.hpp"
#include "server/context/worker_context.hpp"

namespace offstage::server {

// Turns the sources of a sheet into frames at each of its scales. Its errors and warnings name the
// sprite, and point into the job.
struct SpriteLoader {
  // `assets` has what the job names, and `documentAssets` what a document names.
  renderer::LoadedSprite load(const protocol::SpriteSource& source, WorkerContext& context,
                              renderer::AssetSource& assets,
                              renderer::AssetSource& documentAssets) const;

  // An image that has been read already. This needs no device.
  renderer::LoadedSprite loadImage(const protocol::SpriteSource& source,
                                   std::string_view file) const;

  const protocol::SheetOptions& options;
  const Limits& limits;
  renderer::WorkMeter& work;
  // Told the share of a document's frames that have been rendered.
  std::function<void(double share)> afterFrame;
};

// Adds to the builder, and points an error at the sprite's entry in the job.
void addSprite(renderer::SheetBuilder& builder, const protocol::SpriteSource& source,
               renderer::LoadedSprite sprite);

}  // namespace offstage::server
