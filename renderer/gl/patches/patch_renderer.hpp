#pragma once

#include <optional>

#include "renderer/device/device_choice.hpp"
#include "renderer/gl/base/context.hpp"
#include "renderer/gl/base/frame_textures.hpp"
#include "renderer/gl/base/program_cache.hpp"
#include "renderer/gl/patches/common_variants.hpp"
#include "renderer/gl/patches/compile_budget.hpp"
#include "renderer/gl/patches/general_shader.hpp"

namespace offstage::renderer {

// Draws the 2D calls of plans, each with its own variant of the patch shader or the general one.
class PatchRenderer {
 public:
  explicit PatchRenderer(const DeviceInfo& device) : llvmpipe_(isLlvmpipe(device)) {}

  // Compiles the common variants and the general shader. It binds textures and targets of its own.
  void warmUp();
  void beginRender() { budget_.beginRender(); }

  void beginFrame(const Frame& frame, const Plan& plan);
  void draw(const Frame& frame, const DrawCall& call, FrameTextures& textures);
  void endFrame();

 private:
  struct FlippedDraw {
    std::optional<Program> program = kPlainProgram;  // Absent for the general shader.
    int height = 0;                                  // Of the pbuffer, or 0 on any other target.
  };

  bool isCompiled(const PatchVariant& variant) const {
    return programs_.has(variant.program, variant.state());
  }
  const PatchProgram& use(const PatchVariant& variant);
  GeneralShader& generalFor(const DrawCall& call);
  void refreshFlip(const FlippedDraw& next);
  void drawNothing(bool onFrame);

  bool llvmpipe_;            // Other drivers get none of its shortcuts.
  PatchGeometry triangles_;  // Of this frame.
  GlGeometry geometry_;
  ProgramCache<Program, PatchProgram> programs_{kKeptPatchVariants};
  CompileBudget budget_;
  std::set<PatchVariant> postponed_;  // In this frame.
  std::optional<GeneralShader> general_;
  std::optional<GeneralShader> filteringGeneral_;
  FlippedDraw lastDraw_;
};

}  // namespace offstage::renderer
