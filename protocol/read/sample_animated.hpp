#pragma once

#include "protocol/fields/read_context.hpp"

namespace offstage::protocol {

// Reads an object that has no `animate`, only to throw if it is wrong.
using CheckStill = void (*)(const Json& object, ReadContext& context);

// A node, or another object with `animate`, as it is at the context's time and without that key.
// The context's samples own it.
const Json& sampleAnimated(const Json& object, const Json& animate, CheckStill check,
                           ReadContext& context);

}  // namespace offstage::protocol
