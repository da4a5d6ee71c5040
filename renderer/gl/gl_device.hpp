#pragma once

#include <memory>

#include "renderer/device/device.hpp"
#include "renderer/support/cache_budget.hpp"

namespace offstage::renderer {

// Carries out plans with OpenGL: draws into a pbuffer and reads it back.
class GlDevice final : public Device {
 public:
  // Throws DeviceUnavailable with the cause.
  GlDevice(const DeviceChoice& choice, const CacheBudget& budget);
  ~GlDevice() override;

  const DeviceInfo& info() const override;
  bool failed() const override { return failed_; }
  void warmUp() override;
  void beginRender() override;
  void compileShaders(const Frame& frame) override;
  void draw(const Frame& frame, const Plan& plan, Copies* copies) override;
  PremultipliedImage read(const PixelRect& area) override;
  void endFrame() override;

 private:
  struct Resources;

  // Makes the calls, and remembers if GL fails in them.
  template <typename Calls>
  void guarded(Calls&& calls);

  std::unique_ptr<Resources> resources_;
  PixelRect drawn_;
  bool failed_ = false;
};

}  // namespace offstage::renderer
