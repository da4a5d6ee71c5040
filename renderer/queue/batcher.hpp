#pragma once

#include <span>

#include "protocol/model/document.hpp"
#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// Commands of one state that one draw call can take.
using Batch = std::vector<CommandId>;

// Merges the sorted commands of one target. Commands that overlap keep their order in every mode.
std::vector<Batch> mergeCommands(const Frame& frame, TextureId target,
                                 std::span<const CommandId> order, protocol::Batching mode);

}  // namespace offstage::renderer
