#pragma once

#include <memory>

#include "renderer/device/device.hpp"

namespace offstage::renderer {

// Carries out plans with OpenGL: draws into a pbuffer and reads it back.
class GlDevice final : public Device {
 public:
  // Throws DeviceUnavailable with the cause.
  explicit GlDevice(const DeviceChoice& choice);
  ~GlDevice() override;

  const DeviceInfo& info() const override;
  PremultipliedImage execute(const Frame& frame, const Plan& plan, Stats& stats) override;

 private:
  struct Resources;
  std::unique_ptr<Resources> resources_;
};

}  // namespace offstage::renderer
