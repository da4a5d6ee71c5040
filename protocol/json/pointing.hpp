#pragma once

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"

namespace offstage::protocol {

// Runs `step`, and blames `json` for an Error that has no pointer yet.
template <typename Step>
auto pointingAt(const Json& json, Step step) {
  try {
    return step();
  } catch (Error& error) {
    if (error.pointer.empty()) error.pointer = json.pointer();
    throw;
  }
}

}  // namespace offstage::protocol
