#pragma once

#include "renderer/gl/base/objects.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// A state's textures take the units from 0, in the order of State::textures().
constexpr int kMaskUnit = 2;
constexpr int kBackdropUnit = 4;

// The general program lays out its constants as this one does.
constexpr Program kLargestProgram{
    .fill = Fill::Corners, .filter = Filter::Bilinear, .coverage = Coverage::Ring};
static_assert(kLargestProgram.constants() == kMostConstants);

// The patch shader, and where its uniforms are.
struct PatchProgram {
  GlObject object;
  GLint target = -1;
  GLint origin = -1;
  GLint clipOrigin = -1;
  GLint choices = -1;
  GLint matrices = -1;
};

PatchProgram linkPatchProgram(const Program& program, bool forLlvmpipe);
PatchProgram linkGeneralProgram(bool filtersColors);

// Tells the general program, which must be current, what to do for this call.
void setChoices(const PatchProgram& general, const DrawCall& call);

// Points the shader's inputs at the bound vertex buffer.
void setPatchLayout(size_t firstFloat, int constants);

}  // namespace offstage::renderer
