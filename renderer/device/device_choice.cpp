#include "renderer/device/device_choice.hpp"

#include <charconv>

namespace offstage::renderer {

std::optional<DeviceChoice> parseDeviceChoice(std::string_view text) {
  using Kind = DeviceChoice::Kind;
  if (text == "cpu") return DeviceChoice{Kind::Cpu};
  if (text == "gpu") return DeviceChoice{Kind::Gpu};
  if (text == "auto") return DeviceChoice{Kind::Auto};
  if (text == "simd") return DeviceChoice{Kind::Simd};
  if (constexpr std::string_view kSimd = "simd:"; text.starts_with(kSimd) && text != kSimd) {
    return DeviceChoice{.kind = Kind::Simd, .instructions = std::string(text.substr(kSimd.size()))};
  }
  constexpr std::string_view kPrefix = "gpu:";
  if (!text.starts_with(kPrefix)) return std::nullopt;
  int index = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + kPrefix.size(), end, index);
  if (error != std::errc{} || stop != end || index < 0) return std::nullopt;
  return DeviceChoice{Kind::Gpu, index};
}

}  // namespace offstage::renderer
