#include "renderer/drawables/common/image_paints.hpp"

#include "protocol/model/effects.hpp"
#include "renderer/fills/paints/paint_material.hpp"

namespace offstage::renderer {

double outlineWidthOf(const protocol::Image& image) {
  return image.paints && image.paints->stroke ? image.paints->strokeWidth : 0;
}

Material materialOfImage(PaintContext& context, const protocol::Image& image, Size box,
                         const View& view) {
  if (!image.paints || !image.paints->fill || view.silhouette) return {kWhite, view};
  Material material = materialOf(context, *image.paints->fill, box, view);
  material.state.program.channels = Channels::Alpha;
  return material;
}

void paintOverOutline(PaintContext& context, const protocol::Image& image, ImageOutline outline,
                      Size box, const View& view, const PaintStep& paint) {
  outline.width = outlineWidthOf(image);
  if (view.silhouette) return paint(view);
  const protocol::ImagePaints& paints = *image.paints;
  outline.hollow = paints.fill && !isOpaque(*paints.fill);
  const auto paintBoth = [&](const View& inner) {
    fillImageOutline(context, outline, materialOf(context, *paints.stroke, box, inner), inner);
    paint(inner);
  };
  if (compositesPlainly(view)) return paintBoth(view);
  paintLayer(context, {}, view, paintBoth);
}

}  // namespace offstage::renderer
