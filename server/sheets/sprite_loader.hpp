#pragma once

#include <functional>

#include "renderer/assets/asset.hpp"
#include "renderer/engine.hpp"
#include "renderer/pack/sheet_builder.hpp"

namespace offstage::server {

// Turns the sources of a sheet into frames at each of its scales. Its errors and warnings name the
// sprite, and point into the job.
struct SpriteLoader {
  // `jobAssets` has what the job names, and `documentAssets` what a document names.
  renderer::LoadedSprite load(const protocol::SpriteSource& source, renderer::Engine& engine,
                              renderer::AssetSource& jobAssets,
                              renderer::AssetSource& documentAssets) const;

  // A source that is a file and no turntable. This needs no device.
  renderer::LoadedSprite loadFile(const protocol::SpriteSource& source,
                                  renderer::AssetSource& assets) const;

  const protocol::SheetOptions& options;
  const Limits& limits;
  renderer::WorkMeter& work;
  // Told the share of a document's frames that have been rendered.
  std::function<void(double share)> afterFrame;
};

}  // namespace offstage::server
