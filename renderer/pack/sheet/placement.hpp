#pragma once

#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

std::vector<SheetScale> sheetScalesOf(const protocol::SheetOptions& options);

// In cells.
PageRules pageRulesOf(const Sheet& sheet, const Limits& limits);
PackBox boxOf(const SheetPicture& picture, const Sheet& sheet);

// Makes the pages of a sheet whose pictures, frames and animations are complete, and puts each
// frame on one. Throws LimitExceeded.
void placeFrames(Sheet& sheet, const Limits& limits, WorkMeter& work);

}  // namespace offstage::renderer
