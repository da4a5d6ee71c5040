#pragma once

#include "protocol/model/css_gradient.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Ascending stops that give the gradient's colours when they are mixed in sRGB. Hints and other
// colour spaces become extra stops. `whole` is the offset of 100%.
std::vector<protocol::GradientStop> plainStopsOf(const protocol::CssGradient& gradient,
                                                 double whole, WorkMeter& work);

}  // namespace offstage::renderer
