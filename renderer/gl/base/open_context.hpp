#pragma once

#include <memory>

#include "renderer/gl/base/context.hpp"

namespace offstage::renderer {

// Finds the chosen device among those that EGL lists. Throws DeviceUnavailable with the cause.
std::unique_ptr<GlContext> openContext(const DeviceChoice& choice);

}  // namespace offstage::renderer
