#pragma once

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/painter.hpp"
#include "renderer/drawables/common/source_warnings.hpp"
#include "renderer/fills/meshes/triangle_fill.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Triangles> {
 public:
  static constexpr Traits kTraits{Sizing::FixedContent, Snap::Origin, BoxCorners::Square,
                                  Drawn::Flat};

  Painter(const protocol::Triangles& fields, const MeasureInput& input)
      : fields_(fields), bounds_(boundsOf(fields.positions)), size_(input.sizeReaching(bounds_)) {
    const Place place = input.drawable.place;
    blame(place, "fill", [&] { checkPaintsCombine(); });
    if (!fields.src) return;
    source_ = blame(place, "src", [&] { return &input.resources.images.find(*fields.src); });
  }

  Size size() const { return size_; }
  Ink ink(const View& view) const { return {hasPaint() || view.silhouette ? bounds_ : Rect{}}; }

  void warn(WarningLog& warnings, Place place, const View& view) const {
    if (source_ != nullptr) warnOfSource(*source_, warnings, place);
    if (hasPaint() || view.silhouette) return;
    warnings.add(WarningCode::NothingToDraw, "the triangles have no fill, colors or src", place);
  }

  void paint(PaintContext& context, const View& view) const {
    fillTriangles(context, fields_, source_, size_, view);
  }

 private:
  bool hasPaint() const { return fields_.fill || !fields_.colors.empty() || source_ != nullptr; }

  void checkPaintsCombine() const {
    if (fields_.colors.empty() || !fields_.fill || std::holds_alternative<Color>(*fields_.fill))
      return;
    throw Error(ErrorCode::InvalidValue,
                "triangles with \"colors\" take a plain colour as their fill, not a gradient");
  }

  const protocol::Triangles& fields_;
  Rect bounds_;
  Size size_;
  const SourceImage* source_ = nullptr;  // Null without a src.
};

}  // namespace offstage::renderer
