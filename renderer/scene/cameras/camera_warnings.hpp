#pragma once

#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/model/document.hpp"
#include "renderer/scene/cameras/camera_view.hpp"

namespace offstage::renderer {

// For each of a picture's `cameras` that can show nothing, and each node that none of them can see.
std::vector<Warning> cameraWarnings(const protocol::Picture& picture, const PictureAxes& axes);

}  // namespace offstage::renderer
