#pragma once

#include "renderer/device/device.hpp"
#include "renderer/simd/kernels/patch_job.hpp"

namespace offstage::renderer {

// Takes the steps of a plan that needs no GL, and returns the frame's pixels.
PixelBuffer runPlan(const Frame& frame, const Plan& plan, Device::Copies* copies,
                    DrawPatch drawPatch);

PremultipliedImage copyOfPixels(const PixelBuffer& buffer, const PixelRect& area);

}  // namespace offstage::renderer
