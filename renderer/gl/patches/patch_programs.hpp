#pragma once

#include "renderer/gl/base/objects.hpp"
#include "renderer/gl/patches/patch_shader.hpp"

namespace offstage::renderer {

// A state's textures take the units from 0, in the order of State::textures().
constexpr int kMaskUnit = 2;
constexpr int kBackdropUnit = 4;

// The patch shader, and where its uniforms are.
struct PatchProgram {
  GlObject object;
  GLint target = -1;
  GLint origin = -1;
  GLint clipOrigin = -1;
  GLint choices = -1;
  GLint matrices = -1;
};

PatchProgram linkPatchProgram(PatchShader shader, bool forLlvmpipe);

// Tells the program, which must be current, what this call chooses.
void setChoices(const PatchProgram& program, const DrawCall& call);

}  // namespace offstage::renderer
