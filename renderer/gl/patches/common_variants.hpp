#pragma once

#include <vector>

#include "renderer/queue/patch_variant.hpp"

namespace offstage::renderer {

constexpr Program kPlainProgram{.plain = true, .interpolated = true};

// What a server compiles before it is ready: the variants that most documents need, and those that
// often cover too many pixels for the general shader.
std::vector<PatchVariant> commonVariants();

}  // namespace offstage::renderer
