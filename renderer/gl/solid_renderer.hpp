#pragma once

#include <map>
#include <string>

#include "renderer/gl/frame_textures.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Compiled variants of the solid shader, by their #defines.
using SolidPrograms = std::map<std::string, GlObject>;

// Draws the meshes and planes of one frame.
class SolidRenderer {
 public:
  explicit SolidRenderer(SolidPrograms& programs) : programs_(programs) {}

  void draw(const Frame& frame, const DrawCall& call, FrameTextures& textures);

  int64_t textureCount() const { return std::ssize(images_); }

 private:
  GLuint useProgram(const std::string& defines);
  void bindGeometry(const Primitive* primitive);
  void bindMeshTexture(const MeshTexture& texture, bool premultiply, int unit);

  SolidPrograms& programs_;
  std::map<const Primitive*, GlGeometry> geometries_;
  // By image, and whether it is premultiplied.
  std::map<std::pair<const StraightImage*, bool>, GlObject> images_;
};

}  // namespace offstage::renderer
