#pragma once

#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// Sorts each group stably into its five queues, and flattens the groups.
DrawOrder sortCommands(const Frame& frame);
// The same for one texture.
std::vector<CommandId> sortedCommandsOf(const Frame& frame, TextureId texture);

}  // namespace offstage::renderer
