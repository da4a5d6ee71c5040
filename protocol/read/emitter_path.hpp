#pragma once

#include "protocol/fields/read_context.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

// Gives particles the path that `animate` moves their node along. Other drawables need none.
void addEmitterPath(Drawable& drawable, const Json& animate, ReadContext& context);

}  // namespace offstage::protocol
