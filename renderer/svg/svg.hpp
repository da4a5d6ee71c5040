#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

bool looksLikeSvg(std::string_view file);

// An SVG file, drawn by librsvg from the file itself and the Noto fonts, and nothing else.
class Svg {
 public:
  // Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
  Svg(std::string_view file, const Limits& limits, WorkMeter& meter);

  Size size() const;
  // The first few things in the file that a browser draws and we do not. Empty if there are none.
  const std::string& leftOut() const;

  // What draw() will cost, in WorkMeter's units. `area` is in the units of size().
  double work(const Rect& area, PixelSize size) const;
  // Throws LimitExceeded.
  PremultipliedImage draw(const Rect& area, PixelSize size) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace offstage::renderer
