#pragma once

#include "renderer/device/device.hpp"
#include "renderer/simd/kernels/instruction_sets.hpp"
#include "renderer/simd/plan_runner.hpp"

namespace offstage::renderer {

// Carries out 2D plans with vector loops of our own, on the calling thread. It has no driver that
// could fail, and nothing to compile.
class SimdDevice final : public Device {
 public:
  // Throws DeviceUnavailable if the processor lacks the instructions that were asked for.
  explicit SimdDevice(const DeviceChoice& choice);

  // False if the frame has 3D or a custom shader.
  static bool canDraw(const Frame& frame);

  const DeviceInfo& info() const override { return info_; }
  bool failed() const override { return false; }
  void warmUp() override {}
  void beginRender() override { endFrame(); }
  void compileShaders(const Frame& /*frame*/) override {}
  void draw(const Frame& frame, const Plan& plan, Copies* copies) override;
  void finish(const PixelRect& area) override { runner_.value().pixelsIn(area); }
  PremultipliedImage read(const PixelRect& area) override;
  void endFrame() override { runner_.reset(); }

 private:
  InstructionSet instructions_;
  DeviceInfo info_;
  std::optional<PlanRunner> runner_;
};

}  // namespace offstage::renderer
