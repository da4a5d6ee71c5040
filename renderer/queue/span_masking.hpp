#pragma once

#include "protocol/model/document.hpp"
#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// A figure's plain spans and its masked edges have different states, so figures that touch take
// turns between two draw calls. Where that makes many calls, this gives the spans the state of
// their edges, with a mask of one full texel. No pixel changes.
void maskSpans(Frame& frame, const DrawOrder& order, protocol::Batching mode);

}  // namespace offstage::renderer
