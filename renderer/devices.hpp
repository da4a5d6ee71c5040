#pragma once

#include <memory>

#include "renderer/device/device.hpp"
#include "renderer/reuse/frame_bands.hpp"

namespace offstage::renderer {

// A device with what it drew before. Devices share none of that: they may round differently, and
// history must not show.
struct DeviceAndCaches {
  std::unique_ptr<Device> device;
  std::unique_ptr<ReuseCaches> reuse;  // Null if reuse is off.
};

// The device that was chosen, and EGL for the frames that it cannot draw.
class Devices {
 public:
  // Throws DeviceUnavailable with the cause.
  Devices(const DeviceChoice& choice, const CacheBudget& budget);

  DeviceAndCaches& chosen() { return chosen_; }
  // `current` if it can draw the frame. Otherwise EGL, which the first such frame opens.
  DeviceAndCaches& ableToDraw(const Frame& frame, DeviceAndCaches& current);

  void beginRender();
  bool failed() const;

 private:
  DeviceAndCaches open(const DeviceChoice& choice) const;

  DeviceChoice choice_;
  CacheBudget budget_;
  DeviceAndCaches chosen_;
  DeviceAndCaches fallback_;
};

}  // namespace offstage::renderer
