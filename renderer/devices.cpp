#include "renderer/devices.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/gl/gl_device.hpp"
#include "renderer/simd/simd_device.hpp"

namespace offstage::renderer {

Devices::Devices(const DeviceChoice& choice, const CacheBudget& budget)
    : choice_(choice), budget_(budget), chosen_(open(choice)) {}

DeviceAndCaches Devices::open(const DeviceChoice& choice) const {
  DeviceAndCaches opened;
  if (choice.kind == DeviceChoice::Kind::Simd) {
    opened.device = std::make_unique<SimdDevice>(choice);
  } else {
    opened.device = std::make_unique<GlDevice>(choice, budget_);
  }
  if (choice.reuse) opened.reuse = std::make_unique<ReuseCaches>(budget_);
  return opened;
}

DeviceAndCaches& Devices::ableToDraw(const Frame& frame, DeviceAndCaches& current) {
  if (current.device->info().kind != DeviceKind::Simd || SimdDevice::canDraw(frame)) return current;
  if (!fallback_.device) {
    DeviceChoice egl = choice_;
    egl.kind = DeviceChoice::Kind::Cpu;
    fallback_ = inContext([] { return std::string("3D and custom shaders need EGL"); },
                          [&] { return open(egl); });
    fallback_.device->beginRender();
  }
  return fallback_;
}

void Devices::beginRender() {
  chosen_.device->beginRender();
  if (fallback_.device) fallback_.device->beginRender();
}

bool Devices::failed() const {
  return chosen_.device->failed() || (fallback_.device && fallback_.device->failed());
}

}  // namespace offstage::renderer
