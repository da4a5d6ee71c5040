#pragma once

#include "renderer/mesh/pose/rig.hpp"

// Finds what a document names in a model. A wrong name is InvalidValue, and lists the right ones.
namespace offstage::renderer {

// Returns its index. A damaged clip is InvalidAsset.
int findClip(const Rig& rig, const protocol::ClipName& name);

// For each placement, 1 if it or one of its ancestors has one of these names.
std::vector<uint8_t> findPlacementsUnder(const Rig& rig, std::span<const std::string_view> names);

}  // namespace offstage::renderer
