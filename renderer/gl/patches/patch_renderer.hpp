#pragma once

#include "renderer/device/device_choice.hpp"
#include "renderer/gl/base/context.hpp"
#include "renderer/gl/base/frame_textures.hpp"
#include "renderer/gl/base/program_cache.hpp"
#include "renderer/gl/patches/blank_textures.hpp"
#include "renderer/gl/patches/patch_geometry.hpp"
#include "renderer/gl/patches/patch_programs.hpp"
#include "renderer/gl/patches/variant_chooser.hpp"

namespace offstage::renderer {

// Draws the 2D calls of plans, each with a variant of the patch shader that can draw it.
class PatchRenderer {
 public:
  PatchRenderer(const DeviceInfo& device, bool sharedPrograms);
  PatchRenderer(const PatchRenderer&) = delete;

  // Compiles the shared variants. It binds textures and targets of its own.
  void warmUp();

  void beginFrame(const Frame& frame, const Plan& plan);
  void draw(const Frame& frame, const DrawCall& call, FrameTextures& textures);
  void endFrame();

 private:
  struct FlippedDraw {
    PatchShader shader = kPlainShader;
    int height = 0;  // Of the pbuffer, or 0 on any other target.
  };

  ShaderVariant variantFor(const PatchVariant& call) const;
  const PatchProgram& use(const ShaderVariant& variant);
  void fillEmptyUnits(const State& state) const;
  void refreshFlip(const FlippedDraw& next);
  void drawNothing(const ShaderVariant& variant);

  bool llvmpipe_;  // Other drivers get none of its shortcuts.
  bool sharesPrograms_;
  PatchGeometry geometry_;
  BlankTextures blanks_;
  ProgramCache<PatchShader, PatchProgram> shared_{SIZE_MAX};
  ProgramCache<PatchShader, PatchProgram> own_{kKeptPatchVariants};
  VariantChooser chooser_;
  std::map<PatchVariant, ShaderVariant> chosen_;  // For this frame.
  FlippedDraw lastDraw_;
};

}  // namespace offstage::renderer
