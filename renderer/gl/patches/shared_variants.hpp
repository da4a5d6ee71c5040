#pragma once

#include <span>

#include "renderer/gl/patches/patch_shader.hpp"

namespace offstage::renderer {

constexpr PatchShader kPlainShader{.plain = true, .interpolated = true};

struct SharedVariant {
  ShaderVariant variant;
  // How much longer a pixel takes than with a call's own variant. The slowest variant has 1.
  double loss = 0;
};

// The loss of the quicker of the two general shaders.
constexpr double kLossOfGeneralShader = 0.5;

// The few that can draw every document between them. Of those that can draw a call, the quickest
// comes first. A server compiles them all before it is ready.
std::span<const SharedVariant> sharedVariants();

}  // namespace offstage::renderer
