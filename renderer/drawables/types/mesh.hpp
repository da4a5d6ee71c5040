#pragma once

#include "renderer/drawables/common/painter.hpp"
#include "renderer/drawables/common/source_warnings.hpp"
#include "renderer/fills/meshes/ground_shadow.hpp"
#include "renderer/fills/meshes/model_lights.hpp"
#include "renderer/fills/meshes/texture_detail.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Mesh> : public EmptyBox {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Origin, BoxCorners::Square,
                                  Drawn::AsModel};

  Painter(const protocol::Mesh& fields, const MeasureInput& input)
      : EmptyBox(input),
        fields_(fields),
        place_(input.drawable.place),
        models_(input.resources.models) {}

  // Loaded only here, since the box does not depend on it.
  std::shared_ptr<const Model> model() const { return models_.find(fields_, place_); }

  // False if the whole model is out of view.
  bool paintModel(PaintContext& context, const ModelPlacement& placement, const View& view) const {
    const std::shared_ptr<const Model> loaded = models_.find(fields_, place_, [&] {
      return sharpTextureSize(fields_, placement.viewpoint.toDevice * placement.toWorld,
                              view.clip.rect);
    });
    if (const SourceImage* image = models_.imageOf(fields_)) {
      warnOfSource(*image, context.warnings, place_);
    }
    for (const std::string& sentence : loaded->ignored) {
      context.warnings.add(WarningCode::UnsupportedFeature,
                           "model " + quote(models_.nameOf(fields_)) + ": " + sentence, place_);
    }
    if (!view.silhouette && !addModelLights(*loaded, &fields_, placement, context.work)) {
      context.warnings.add(WarningCode::UnsupportedFeature,
                           "model " + quote(models_.nameOf(fields_)) + ": A scene has at most " +
                               std::to_string(protocol::kMostLights) +
                               " lights, so some of its own are left out",
                           place_);
    }
    const bool shadowSeen =
        fields_.shadow && fillGroundShadow(context, *loaded, *fields_.shadow, placement, view);
    return fillModel(context, *loaded, fields_.fill, placement, view) || shadowSeen;
  }

 private:
  const protocol::Mesh& fields_;
  Place place_;
  ModelSources& models_;
};

}  // namespace offstage::renderer
