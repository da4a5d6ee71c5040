#pragma once

#include <cstdint>
#include <functional>
#include <pugixml.hpp>
#include <span>

namespace offstage::renderer {

using TakeGids = std::function<void(std::span<const uint32_t>)>;

// Decodes the cells in `holder`, which is a layer's `data` or a chunk of that. They come a few
// thousand at a time, so `take` can refuse a stream that is too long before it fills the memory.
void decodeGids(pugi::xml_node data, pugi::xml_node holder, const TakeGids& take);

}  // namespace offstage::renderer
