#pragma once

#include "renderer/layout/boxes.hpp"
#include "renderer/layout/sizer.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Works out every layout in a picture's scene.
LayoutBoxes layOut(const protocol::Picture& picture, bool yUp, const Sizer& sizer, WorkMeter& work);
// The same for a node outside the scene, as if it were the child of a plain box of size `parent`.
LayoutBoxes layOut(const protocol::Node& root, Size parent, bool yUp, const Sizer& sizer,
                   WorkMeter& work);

}  // namespace offstage::renderer
