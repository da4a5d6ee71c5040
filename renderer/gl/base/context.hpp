#pragma once

#include <memory>

#include "protocol/base/geometry.hpp"
#include "renderer/device/device_choice.hpp"

namespace offstage::renderer {

// An OpenGL 3.3 core context on an EGL device, current on a pbuffer for as long as it lives.
class GlContext {
 public:
  // `display` is an EGLDisplay that has been initialised. Throws DeviceUnavailable with the cause.
  explicit GlContext(void* display);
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

inline bool isLlvmpipe(const DeviceInfo& device) {
  return device.kind == DeviceKind::Cpu && device.renderer.starts_with("llvmpipe");
}

// Throws if the device has been reset, or GL has reported errors. Leaves none for the next call.
void checkGl();

}  // namespace offstage::renderer
