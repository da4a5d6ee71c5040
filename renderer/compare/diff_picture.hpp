#pragma once

#include "renderer/compare/comparison.hpp"

namespace offstage::renderer {

// The actual picture in pale grey, under the marks: red for different, yellow for tolerated and
// blue for ignored. Where the sizes differ, what the actual one gained is green, and what it lost
// is purple.
StraightImage diffPicture(const StraightImage& expected, const StraightImage& actual,
                          const Comparison& comparison);

}  // namespace offstage::renderer
