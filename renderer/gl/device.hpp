#pragma once

#include <memory>

#include "renderer/gl/device_choice.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Carries out plans with OpenGL.
class Device {
 public:
  explicit Device(const DeviceChoice& choice);
  ~Device();

  const DeviceInfo& info() const;

  // Draws into the pbuffer and reads it back. Adds to `stats` what it did and how long that took.
  PremultipliedImage execute(const Frame& frame, const Plan& plan, Stats& stats);

 private:
  struct Resources;
  std::unique_ptr<Resources> resources_;
};

}  // namespace offstage::renderer
