#pragma once

#include <map>

#include "renderer/device/device_choice.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Turns a plan, which is plain data, into pixels.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;

  // Once it has thrown an Error, the driver's state is unknown, and it draws nothing more.
  virtual bool failed() const = 0;

  // Takes the time now that the first ordinary documents would otherwise lose.
  virtual void warmUp() = 0;

  // The plans up to the next call are those of one render.
  virtual void beginRender() = 0;

  // Comes before any part of the frame is drawn. Throws InvalidShader, and has not failed then. Nor
  // has it if draw() throws because a shader's loops do not end.
  virtual void compileShaders(const Frame& frame) = 0;

  // Fills in the pixels of the paintings that `copies` names, if it is not null. The frame and
  // the plan must last for as long as it is read, because a device may leave some drawing till
  // then.
  using Copies = std::map<TextureId, PremultipliedImage>;
  virtual void draw(const Frame& frame, const Plan& plan, Copies* copies) = 0;
  // Does any drawing that was left in that part. `read` would, but this can be timed apart.
  virtual void finish(const PixelRect& /*area*/) {}
  // A part of the frame that was drawn last, in the space of its bounds.
  virtual PremultipliedImage read(const PixelRect& area) = 0;
  // Nothing more of it will be read.
  virtual void endFrame() = 0;
};

}  // namespace offstage::renderer
