#pragma once

#include <vector>

#include "protocol/model/document.hpp"

namespace offstage::renderer {

// Indices of the document's textures, each after those that it reads. Throws if they form a cycle.
std::vector<size_t> textureOrder(const protocol::Document& document);

}  // namespace offstage::renderer
