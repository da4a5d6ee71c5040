#pragma once

#include <unordered_map>

#include "renderer/gl/base/objects.hpp"
#include "renderer/queue/shader_pass.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {

struct ShaderProgram {
  size_t byteSize() const { return driverBytes; }

  GlObject object;
  size_t driverBytes = 0;  // An estimate.
};

// The programs of custom shaders. Those of one render are all kept until the next.
class ShaderPrograms {
 public:
  explicit ShaderPrograms(const CacheBudget& budget) : lasting_(budget, 48 << 20) {}

  void beginRender() { inRender_.clear(); }

  // Throws InvalidShader, and leaves GL as it was.
  GLuint of(const ShaderPass& pass);

 private:
  LastingCache<ShaderProgram> lasting_;
  std::unordered_map<Digest, std::shared_ptr<const ShaderProgram>, Digest::Hash> inRender_;
};

}  // namespace offstage::renderer
