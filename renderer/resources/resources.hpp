#pragma once

#include "renderer/resources/document_fonts.hpp"
#include "renderer/resources/environment_sources.hpp"
#include "renderer/resources/images/fallbacks.hpp"
#include "renderer/resources/images/focus_finder.hpp"
#include "renderer/resources/images/image_sources.hpp"
#include "renderer/resources/images/resolution.hpp"
#include "renderer/resources/map_sources.hpp"
#include "renderer/resources/model_sources.hpp"
#include "renderer/resources/particle_sources.hpp"
#include "renderer/resources/qr_codes.hpp"
#include "renderer/resources/shader_sources.hpp"

namespace offstage::renderer {

// The decoded assets and fonts that are kept from one render to the next.
struct Libraries {
  explicit Libraries(const Limits& ceilings)
      : Libraries(ceilings, CacheBudget(ceilings.maxCacheBytes)) {}
  Libraries(const Limits& ceilings, CacheBudget shared)
      : limits(ceilings), budget(std::move(shared)) {}

  const Limits limits;
  CacheBudget budget;
  ImageLibrary images{limits, budget};
  ModelLibrary models{limits, budget};
  EnvironmentLibrary environments{limits, budget};
  MapLibrary maps{limits, budget};
  Typesetter typesetter{budget};
  ShaderLibrary shaders{limits, budget};
};

inline ModelDetail modelDetailOf(const protocol::Document& document) {
  const bool showsMaps = document.environment || document.view == protocol::ViewMode::Normals;
  return showsMaps ? ModelDetail::Full : ModelDetail::Colors;
}

// The images, models and fonts of one render, which all its frames and textures share.
struct Resources {
  Resources(const protocol::Document& document, Libraries& libraries, AssetLoader& assets,
            WorkMeter& work)
      : images(assets, libraries.images, work),
        models(libraries.models, images, work, modelDetailOf(document)),
        environments(libraries.environments, assets, work),
        maps(libraries.maps, images, work),
        fonts(document.fonts, images, libraries.typesetter, work),
        shaders(libraries.shaders, images, work),
        particles(document, images, libraries.limits, work),
        qrCodes(work),
        fallbacks(work, document.frames.has_value()),
        focus(work),
        resolution{document.pixelRatio} {}

  // Time spent on loading since the last call.
  double takeMs() {
    return images.takeMs() + models.takeMs() + environments.takeMs() + maps.takeMs();
  }

  ImageSources images;
  ModelSources models;
  EnvironmentSources environments;
  MapSources maps;
  DocumentFonts fonts;
  ShaderSources shaders;
  ParticleSources particles;
  QrCodes qrCodes;
  Fallbacks fallbacks;
  FocusFinder focus;
  Resolution resolution;
};

}  // namespace offstage::renderer
