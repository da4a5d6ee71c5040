#pragma once

#include "renderer/aseprite/aseprite_file.hpp"
#include "renderer/aseprite/file_fields.hpp"

namespace offstage::renderer {

void readPaletteChunk(AsepriteFields& fields, PaletteChanges& colors);
// The form that has no alpha, and whose levels run up to `brightest`.
void readOldPaletteChunk(AsepriteFields& fields, int brightest, PaletteChanges& colors);

}  // namespace offstage::renderer
