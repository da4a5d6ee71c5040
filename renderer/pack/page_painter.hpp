#pragma once

#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

StraightImage paintPage(const Sheet& sheet, const PageImage& image);

}  // namespace offstage::renderer
