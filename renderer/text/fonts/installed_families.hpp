#pragma once

#include <map>
#include <set>
#include <string>

#include "renderer/text/fonts/faces/font.hpp"

namespace offstage::renderer {

// By the familyKey() of each name that a font has.
using InstalledFamilies = std::map<std::string, std::set<FontLocation>>;

// Asks fontconfig, which is opened only now.
InstalledFamilies listInstalledFamilies();

}  // namespace offstage::renderer
