#pragma once

#include <optional>

#include "renderer/device/device_choice.hpp"
#include "renderer/gl/compile_budget.hpp"
#include "renderer/gl/frame_textures.hpp"
#include "renderer/gl/general_shader.hpp"
#include "renderer/gl/program_cache.hpp"

namespace offstage::renderer {

// Draws the 2D calls of plans, each with its own variant of the patch shader or the general one.
class PatchRenderer {
 public:
  explicit PatchRenderer(const DeviceInfo& device) : gpu_(device.gpu) {}

  void beginRender() { budget_.beginRender(); }

  void beginFrame(const Frame& frame, const Plan& plan);
  void draw(const Frame& frame, const Plan& plan, const DrawCall& call, FrameTextures& textures);
  void endFrame(const Plan& plan);

 private:
  bool gpu_;
  GlGeometry geometry_;
  ProgramCache<Program, PatchProgram> programs_{kKeptPatchVariants};
  CompileBudget budget_;
  std::set<PatchVariant> leftToGeneral_;  // In this frame.
  std::optional<GeneralShader> general_;
};

}  // namespace offstage::renderer
