#pragma once

#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// Sorts each group stably into its five queues, and flattens the groups.
DrawOrder sortCommands(const Frame& frame);

}  // namespace offstage::renderer
