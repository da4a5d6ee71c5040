#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

bool looksLikeSvg(std::string_view file);

// An estimate for drawing something once, in WorkMeter's units.
struct DrawingWork {
  double of(PixelSize size) const { return fixed + perPixel * static_cast<double>(size.area()); }

  double fixed = 0;
  double perPixel = 0;
};

// An SVG file, drawn by librsvg from the file itself and the Noto fonts, and nothing else.
class Svg {
 public:
  // Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
  Svg(std::string_view file, const Limits& limits, WorkMeter& meter);
  ~Svg();

  Size size() const;
  DrawingWork work() const;
  // The first thing that the file refers to and that is not drawn. Empty if there is none.
  const std::string& leftOut() const;

  // `area` is in the units of size().
  PremultipliedImage draw(const Rect& area, PixelSize size) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer
