#pragma once

#include <map>
#include <string>

#include "renderer/gl/frame_textures.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Compiled variants of the 3D shader, by their #defines.
using Object3dPrograms = std::map<std::string, GlObject>;

// Draws the meshes and planes of one frame.
class Object3dRenderer {
 public:
  explicit Object3dRenderer(Object3dPrograms& programs) : programs_(programs) {}

  void draw(const Frame& frame, const DrawCall& call, FrameTextures& textures);

  int64_t textureCount() const { return std::ssize(images_); }

 private:
  GLuint useProgram(const std::string& defines);
  void bindGeometry(const Primitive* primitive);
  void bindMeshTexture(const MeshTexture& texture, bool premultiply, int unit);

  Object3dPrograms& programs_;
  std::map<const Primitive*, GlGeometry> geometries_;
  // By image, and whether it is premultiplied.
  std::map<std::pair<const StraightImage*, bool>, GlObject> images_;
};

}  // namespace offstage::renderer
