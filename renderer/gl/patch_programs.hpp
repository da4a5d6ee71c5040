#pragma once

#include <map>

#include "renderer/gl/objects.hpp"
#include "renderer/queue/state.hpp"

namespace offstage::renderer {

// A state's textures take the units before this one, in the order of State::textures().
constexpr int kBackdropUnit = 4;

// Compiles each variant of the patch shader when it is first needed.
class PatchPrograms {
 public:
  struct Linked {
    GlObject program;
    GLint target = -1;
    GLint origin = -1;
    GLint clipOrigin = -1;
  };

  // Makes the program current.
  const Linked& use(const Program& program);

 private:
  std::map<Program, Linked> linked_;
};

}  // namespace offstage::renderer
