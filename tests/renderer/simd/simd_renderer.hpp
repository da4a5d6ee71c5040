#pragma once

#include <string>

#include "tests/harness/rendering.hpp"

namespace offstage {

// A renderer of its own, beside the shared one, which is on EGL.
class SimdRenderer {
 public:
  explicit SimdRenderer(std::string_view instructions = {})
      : renderer_({.kind = DeviceChoice::Kind::Simd,
                   .reuse = false,
                   .instructions = std::string(instructions)},
                  {}) {}

  RenderedFrame render(const std::string& document, Files files = {}) {
    return renderWith(renderer_, document, files);
  }

 private:
  Renderer renderer_;
};

}  // namespace offstage
