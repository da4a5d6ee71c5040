#pragma once

#include <vector>

#include "renderer/aseprite/file_fields.hpp"
#include "renderer/atlas/timeline.hpp"

// The chunks of an .aseprite file that change no pixel, but give animations, pivots and borders.
namespace offstage::renderer {

void readTagsChunk(AsepriteFields& fields, PartCount& parts, std::vector<FrameTag>& tags);
SliceKeys readSliceChunk(AsepriteFields& fields, PartCount& parts);

}  // namespace offstage::renderer
