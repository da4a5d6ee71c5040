#pragma once

#include "protocol/fields/read_context.hpp"

namespace offstage::protocol {

// The node as it is at the context's time, without `animate`. The context's samples own it.
const Json& sampleNode(const Json& node, const Json& animate, ReadContext& context);

}  // namespace offstage::protocol
