#pragma once

#include "protocol/model/document.hpp"
#include "renderer/record/projection.hpp"

namespace offstage::renderer {

struct Resources;

// Gives a viewpoint its lighting for one frame. `lights` are those of the picture, if it has any.
void addLighting(Viewpoint& viewpoint, const std::optional<std::vector<protocol::Light>>& lights,
                 const protocol::Document& document, Resources& resources);

}  // namespace offstage::renderer
