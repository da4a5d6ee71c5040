#pragma once

#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

// The page's file. The caller charges pageWork(), and `work` gets what `maxBytes` adds to that.
// Throws LimitExceeded.
std::string encodePage(const Sheet& sheet, const PageImage& image, WorkMeter& work);
double pageWork(const Sheet& sheet, const PageImage& image);

// Whether encodePage made this file, and no optimiser has stripped it since.
bool isMarkedAsPage(std::string_view file);

}  // namespace offstage::renderer
