#pragma once

#include <map>

#include "renderer/gl/base/frame_textures.hpp"
#include "renderer/gl/custom/shader_programs.hpp"

namespace offstage::renderer {

// Runs the custom shaders of one plan. A shader is given only textures that were made for it and
// written whole, never one from the pool or an atlas.
class ShaderRenderer {
 public:
  explicit ShaderRenderer(ShaderPrograms& programs) : programs_(programs) {}

  // Throws InvalidShader if its loops do not end.
  void run(const Frame& frame, TextureId target, FrameTextures& textures);

 private:
  void bindChannel(const ShaderChannel& channel, int unit);

  ShaderPrograms& programs_;
  std::map<std::tuple<const StraightImage*, bool, bool>, GlObject> images_;  // With their sampling.
  GlObject noVertices_;
};

}  // namespace offstage::renderer
