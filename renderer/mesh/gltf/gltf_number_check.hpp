#pragma once

#include "protocol/json/json.hpp"

namespace offstage::renderer {

// Refuses an index, size or number of the wrong type, in any part that we read. Returns the bytes
// that describing those parts is charged for.
size_t checkGltfNumbers(const protocol::Json& root);

// Whether a member of this name is skipped wherever it is, as `extras` is.
bool isUnreadGltfKey(std::string_view key);

}  // namespace offstage::renderer
