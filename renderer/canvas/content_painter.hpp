#pragma once

#include "renderer/canvas/measurer.hpp"
#include "renderer/canvas/warning_log.hpp"

namespace offstage::renderer {

// These choose by the kind of a drawable's content. The view's transform is its local space.

// Contains all that the drawable paints, in local space.
Rect inkOf(const Measured& measured, const View& view);

void warnAbout(WarningLog& warnings, const Measured& measured, const View& view);

void paintContent(Easel& easel, const Measured& measured, const View& view);

}  // namespace offstage::renderer
