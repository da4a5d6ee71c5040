#pragma once

#include "renderer/device/device_choice.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Turns a plan, which is plain data, into pixels.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;

  // Adds to `stats` its passes, the textures that it read, and its times of drawing and readback.
  virtual PremultipliedImage execute(const Frame& frame, const Plan& plan, Stats& stats) = 0;
};

}  // namespace offstage::renderer
