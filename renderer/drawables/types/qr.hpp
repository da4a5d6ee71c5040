#pragma once

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/painter.hpp"
#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/qr_fill.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::QrCode> {
 public:
  static constexpr Traits kTraits{Sizing::KeepsAspect, Snap::Corners, BoxCorners::Square,
                                  Drawn::Flat};

  static bool distorts(const protocol::QrCode& /*fields*/) { return false; }

  Painter(const protocol::QrCode& fields, const MeasureInput& input)
      : fields_(fields),
        symbol_(*blame(input.drawable.place, "text",
                       [&] { return &input.resources.qrCodes.find(fields.text, fields.level); })),
        size_(sizeWithin(input.box.width, input.box.height)) {}

  Size size() const { return size_; }
  Ink ink(const View& /*view*/) const { return {toRect(size_), 1}; }

  void warn(WarningLog& warnings, Place place, const View& view) const {
    if (fields_.text.empty()) {
      return warnings.add(WarningCode::NothingToDraw, "the QR code has no text", place);
    }
    const Vec2 scales = view.transform.axisScales();
    const double pixels = side() * std::min(scales.x, scales.y);
    if (pixels > modules() - 1e-6) return;
    warnings.add(WarningCode::QrTooSmall,
                 fmt::format("the QR code is {} modules wide but has {:.0f} pixels, so it cannot "
                             "be read; enlarge it, or shorten its text",
                             modules(), std::floor(pixels)),
                 place);
  }

  void paint(PaintContext& context, const View& view) const {
    const Rect square =
        Rect::fromSize((size_.width - side()) / 2, (size_.height - side()) / 2, side(), side());
    fillQrCode(context, materialOf(context, fields_.fill, size_, view), symbol_, fields_.quiet,
               square, view);
  }

 private:
  int modules() const { return symbol_.side + 2 * fields_.quiet; }
  double side() const { return std::min(size_.width, size_.height); }

  // The box is square where a side is left open.
  Size sizeWithin(const protocol::Extent& width, const protocol::Extent& height) const {
    constexpr double kNaturalModule = 4;
    if (width.size && height.size) return {width.resolve(0), height.resolve(0)};
    const double wanted = width.size.value_or(height.size.value_or(kNaturalModule * modules()));
    const double kept =
        std::max({std::min({wanted, width.max, height.max}), width.min, height.min});
    return {width.bound(kept), height.bound(kept)};
  }

  const protocol::QrCode& fields_;
  const QrSymbol& symbol_;
  Size size_;
};

}  // namespace offstage::renderer
