#pragma once

#include "renderer/environment/light_sphere.hpp"

namespace offstage::renderer {

// A grey room with five soft lamps, and white and black cards. A matt surface that faces the
// default camera shows about its own colour, and a mirror has light and dark to show from every
// side.
LightSphere studioSphere(int cells);

}  // namespace offstage::renderer
