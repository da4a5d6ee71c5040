#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer {

// What a picture's samples mean, by the codes of ITU-T H.273.
struct VideoCodes {
  static constexpr int kUnspecified = 2;

  int primaries = kUnspecified;
  int transfer = kUnspecified;
  int matrix = kUnspecified;
  bool fullRange = true;
};

struct PlaneFormat {
  bool operator==(const PlaneFormat&) const = default;

  int bytesPerSample() const { return bits > 8 ? 2 : 1; }
  // The samples of a plane that cover an area of the picture.
  PixelRect samplesOf(int plane, const PixelRect& area) const {
    const int x = plane > 0 && halvesX ? 1 : 0;
    const int y = plane > 0 && halvesY ? 1 : 0;
    return {area.left >> x, area.top >> y, (area.right + x) >> x, (area.bottom + y) >> y};
  }

  int planes = 3;  // Luma, and perhaps two of chroma.
  int bits = 8;
  bool halvesX = false;  // Of chroma.
  bool halvesY = false;
};

// An area of a decoded picture, before its conversion to RGB.
struct Planes {
  // `x` and `y` count that plane's samples from the corner of the whole picture.
  uint8_t* at(int plane, int x, int y) const {
    const PixelRect held = format.samplesOf(plane, area);
    return rows[plane] + (y - held.top) * strides[plane] +
           ptrdiff_t{x - held.left} * format.bytesPerSample();
  }

  PixelRect area;
  PlaneFormat format;
  VideoCodes codes;
  std::array<uint8_t*, 3> rows{};
  std::array<ptrdiff_t, 3> strides{};  // In bytes.
  std::shared_ptr<void> owner;
};

}  // namespace offstage::renderer
