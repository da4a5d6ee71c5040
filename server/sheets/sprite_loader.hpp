#pragma once

#include <functional>

#include "renderer/assets/asset.hpp"
#include "renderer/pack/sheet_builder.hpp"
#include "server/context/worker_context.hpp"

namespace offstage {

// Turns the sources of a sheet into frames at each of its scales. Its errors and warnings name the
// sprite, and point into the job.
struct SpriteLoader {
  // `assets` has what the job names, and `documentAssets` what a document names.
  LoadedSprite load(const SpriteSource& source, WorkerContext& context, AssetSource& assets,
                    AssetSource& documentAssets) const;

  // An image that has been read already. This needs no device.
  LoadedSprite loadImage(const SpriteSource& source, std::string_view file) const;

  const SheetOptions& options;
  const Limits& limits;
  WorkMeter& work;
  // Told the share of a document's frames that have been rendered.
  std::function<void(double share)> afterFrame;
};

// Adds to the builder, and points an error at the sprite's entry in the job.
void addSprite(SheetBuilder& builder, const SpriteSource& source, LoadedSprite sprite);

}  // namespace offstage
