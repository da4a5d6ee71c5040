#pragma once

#include <memory>

#include "protocol/base/geometry.hpp"
#include "renderer/device/device_choice.hpp"

namespace offstage::renderer {

// An OpenGL 3.3 core context on an EGL device, current on a pbuffer for as long as it lives.
class GlContext {
 public:
  // Throws DeviceUnavailable with the cause.
  explicit GlContext(const DeviceChoice& choice);
  ~GlContext();

  const DeviceInfo& info() const { return info_; }

  // Keeps the pbuffer if it has this size already.
  void resize(PixelSize size);

 private:
  struct Handles;

  std::unique_ptr<Handles> egl_;
  PixelSize size_;
  DeviceInfo info_;
};

// Throws if GL has reported an error.
void checkGl();

}  // namespace offstage::renderer
