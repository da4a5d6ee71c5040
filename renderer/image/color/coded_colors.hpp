#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/color/tone_map.hpp"

namespace offstage::renderer {

// RGB colours as ITU-T H.273 numbers them, in PNG's cICP, HEIF's nclx and an ICC profile's cicp.
struct ColorCodes {
  static constexpr int kSrgbPrimaries = 1;
  static constexpr int kSrgbTransfer = 13;
  static constexpr int kPq = 16;
  static constexpr int kHlg = 18;

  // Only known codes can be converted.
  bool areKnown() const;
  bool isHdr() const { return transfer == kPq || transfer == kHlg; }
  bool isSrgb() const {
    return primaries == kSrgbPrimaries && transfer == kSrgbTransfer && fullRange;
  }

  int primaries = kSrgbPrimaries;
  int transfer = kSrgbTransfer;
  bool fullRange = true;  // Otherwise black and white are at 16 and 235, for 8 bits.
  double peakNits = 0;    // Of the brightest pixel, or else of the mastering display. 0: not known.
};

// From a byte each for the primaries, transfer, matrix and range. Absent unless known, and RGB.
std::optional<ColorCodes> readColorCodes(std::string_view bytes);

// Converts RGBA samples of any depth to 8-bit sRGB. HDR is tone-mapped, and colours that sRGB lacks
// are clipped.
class CodedColorConverter {
 public:
  CodedColorConverter(const ColorCodes& codes, int bits);

  // Samples are in the low bits. Those of 8 bits may be converted in place.
  void convert(std::span<const uint16_t> samples, uint8_t* pixels) const;
  void convert(std::span<const uint8_t> samples, uint8_t* pixels) const;

 private:
  template <typename Sample>
  void convertAll(std::span<const Sample> samples, uint8_t* pixels) const;
  glm::vec3 toDisplay(glm::vec3 light) const;

  std::vector<float> lightOfSample_;
  bool isHlg_;
  std::optional<ToneMap> toneMap_;
  glm::mat3 toWide_;  // HDR is tone-mapped in the primaries of BT.2020.
  glm::mat3 toSrgb_;  // From those if it is HDR.
  std::vector<uint8_t> levelOfLight_;
};

void convertToSrgb(StraightImage& image, const ColorCodes& codes);

}  // namespace offstage::renderer
