#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/base/stats.hpp"

namespace offstage::renderer {

struct DeviceChoice {
  enum class Kind { Cpu, Gpu, Auto, Simd };

  Kind kind = Kind::Cpu;
  int index = 0;  // Among the GPUs.
  // Rasteriser threads on the CPU, unless LP_NUM_THREADS is set. With 0 the caller rasterises.
  int threads = 0;
  bool reuse = true;           // What it has drawn before is not drawn again.
  bool customShaders = true;   // Without this, a document that has one is refused.
  bool sharedPrograms = true;  // Without this, GL compiles a program for each kind of 2D call.
  std::string instructions;    // For Simd. Empty takes the widest that the processor has.
};

// Reads cpu, simd, simd:NAME, gpu, gpu:N or auto.
std::optional<DeviceChoice> parseDeviceChoice(std::string_view text);

struct DeviceInfo {
  DeviceKind kind = DeviceKind::Cpu;
  std::string vendor;
  std::string renderer;
  std::string version;
  int maxSide = 0;
  std::string instructions;  // Those that the Simd device uses.
};

}  // namespace offstage::renderer
