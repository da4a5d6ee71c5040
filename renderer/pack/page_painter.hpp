#pragma once

#include "renderer/pack/sheet.hpp"

namespace offstage::renderer {

StraightImage paintPage(const Sheet& sheet, const PageImage& image);

// The page as a PNG, and an estimate of making that in WorkMeter's units.
std::string encodePage(const Sheet& sheet, const PageImage& image);
double pageWork(const Sheet& sheet, const PageImage& image);

// Whether encodePage made this file, and no optimiser has stripped it since.
bool isMarkedAsPage(std::string_view file);

}  // namespace offstage::renderer
