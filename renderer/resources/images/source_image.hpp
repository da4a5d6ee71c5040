#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>

#include "protocol/base/error.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

// Pixels from anywhere, fetched only at the size at which they are drawn.
struct SourceImage {
  double workToResample(const Rect& crop, PixelSize to) const {
    return vectorWork ? vectorWork(crop, to) : cutWork + crop.area();
  }

  // The size at which to keep all of it as a bitmap. An SVG has no pixels, and gets its natural
  // size.
  PixelSize bitmapSize() const {
    if (!vectorWork) return size;
    const auto side = [&](int pixels) {
      return static_cast<int>(std::clamp(std::round(pixels / density), 1.0, kLargestNumber));
    };
    return {side(size.width), side(size.height)};
  }

  // Unlike `digest`, it is the same on every machine.
  const Digest& subject() const { return commands ? *commands : digest; }

  Digest digest;
  PixelSize size;
  std::function<PremultipliedImage(const Rect& crop, PixelSize size)> resample;
  double density = 1;  // Its pixels to one logical pixel, at its natural size.
  double cutWork = 0;  // What each `resample` costs beyond its pixels.
  // Set only for an SVG, which is drawn afresh for each size. It gives the cost of that.
  std::function<double(const Rect& crop, PixelSize size)> vectorWork;
  std::string leftOut;                // A part of the file that is not drawn.
  bool lacksLastBytes = false;        // Its file does, so its last pixels are made up.
  std::optional<Warning> lostFrames;  // If it should play, and some frames cannot.
  std::optional<Digest> commands;     // Those that drew it, if it is one of `textures`.
};

}  // namespace offstage::renderer
