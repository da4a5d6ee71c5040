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

  // Once execute() has thrown an Error, the driver's state is unknown, and it draws nothing more.
  virtual bool failed() const = 0;

  // The plans up to the next call are those of one render.
  virtual void beginRender() = 0;
  // Adds to `stats` its passes, the textures that it read, and its times of drawing and readback.
  virtual PremultipliedImage execute(const Frame& frame, const Plan& plan, Stats& stats) = 0;
};

}  // namespace offstage::renderer
