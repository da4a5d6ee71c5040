#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protocol/sheet/sheet_job.hpp"

namespace offstage::server {

// The images that `offstage pack` was given, each named by its path under its folder. Prints a note
// for every other file, and for the pages of an earlier sheet at `prefix`. Throws if there are no
// images, or if two would have one name. With `allFrames`, an atlas takes the place of its pages.
std::vector<protocol::SpriteSource> findSpriteFiles(const std::vector<std::string>& paths,
                                                    const std::filesystem::path& prefix,
                                                    bool allFrames, const Limits& limits);

}  // namespace offstage::server
