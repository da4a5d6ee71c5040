#pragma once

#include <span>

#include "renderer/text/lines/line_breaker.hpp"

namespace offstage::renderer {

// Moves the breaks of each short paragraph so that its lines are as even as they can be, without
// changing their number. `lines` were filled to `width`.
void balanceLines(const LineBreaker& breaker, std::span<TextLine> lines, double width,
                  WorkMeter& work);

}  // namespace offstage::renderer
