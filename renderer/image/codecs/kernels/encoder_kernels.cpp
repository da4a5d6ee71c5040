#include "renderer/image/codecs/kernels/encoder_kernels.hpp"

#include "renderer/support/highway.hpp"

// Highway includes this file again for each set of instructions.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/image/codecs/kernels/encoder_kernels.cpp"
#include <hwy/foreach_target.h>

#include "renderer/image/codecs/kernels/jpeg_units.hpp"
#include "renderer/image/codecs/kernels/png_rows.hpp"

namespace offstage::renderer::HWY_NAMESPACE {

EncoderKernels encoderKernels() {
  return {.tokenizeRows = tokenizeRows, .tokenizeUnits = tokenizeUnits};
}

}  // namespace offstage::renderer::HWY_NAMESPACE

#if HWY_ONCE
namespace offstage::renderer {

std::vector<EncoderKernels> usableEncoderKernels() {
  std::vector<EncoderKernels> usable;
  const auto offer = [&](std::string_view name, EncoderKernels (*kernels)()) {
    if (kernels != nullptr) usable.emplace_back(kernels()).name = name;
  };
  OFFSTAGE_FOR_EACH_USABLE(encoderKernels, offer);
  return usable;
}

const EncoderKernels& fastestEncoderKernels() {
  static const EncoderKernels fastest = usableEncoderKernels().front();
  return fastest;
}

}  // namespace offstage::renderer
#endif
