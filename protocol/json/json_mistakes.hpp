#pragma once

#include <string_view>

#include "protocol/base/error.hpp"
#include "protocol/base/limits.hpp"

namespace offstage::protocol {

// How deep arrays and objects may nest. A level of nodes is an object and its `children`, and the
// document and a node's own fields add a few more.
inline size_t deepestJson(const Limits& limits) { return 2 * limits.maxDepth + 16; }

// Says what is wrong with a text that simdjson refused, and where, which simdjson does not.
Error explainBadJson(std::string_view text, const Limits& limits);

}  // namespace offstage::protocol
