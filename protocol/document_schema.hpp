#pragma once

#include <string_view>

namespace offstage::protocol {

// The text of schema.json, which is built into the binary.
std::string_view documentSchema();

}  // namespace offstage::protocol
