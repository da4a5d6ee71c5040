#pragma once

#include "renderer/gl/patches/blank_textures.hpp"
#include "renderer/gl/patches/patch_programs.hpp"
#include "renderer/queue/geometry_writer.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// One program that does the work of any variant of the patch shader but a blur. llvmpipe would
// compile it again for another vertex layout, blend function or kind of texture, so all calls are
// brought to the same ones.
class GeneralShader {
 public:
  // Colour filters slow every pixel of it by about a fifth, so they get one of their own.
  explicit GeneralShader(bool filtersColors) : program_(linkGeneralProgram(filtersColors)) {}

  static bool canDraw(const Program& program) { return program.filter != Filter::Blur; }

  // Makes the program current. The call's own textures must have been bound.
  const PatchProgram& use(const DrawCall& call) const;
  void draw(const PatchGeometry& all, const DrawCall& call) const;

 private:
  PatchProgram program_;
  GlGeometry geometry_;
  BlankTextures blanks_;  // For the units that a call leaves empty.
};

}  // namespace offstage::renderer
