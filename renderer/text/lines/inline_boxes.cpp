#include "renderer/text/lines/inline_boxes.hpp"

namespace offstage::renderer {
namespace {

// The distances are Chromium's.
double raiseOf(const protocol::BaselineShift& shift, double textSize) {
  if (shift.kind == protocol::BaselineShift::Kind::Super) return textSize / 3 + 1;
  if (shift.kind == protocol::BaselineShift::Kind::Sub) return -(textSize / 5 + 1);
  return shift.pixels;
}

Size sizeOfImage(const protocol::InlineImage& image, double aspect, double em) {
  const double height = image.height.value_or(image.width ? *image.width / aspect : em);
  return {image.width.value_or(height * aspect), height};
}

}  // namespace

InlineBoxes measureInlineBoxes(const protocol::Text& text, const Shaper& shaper,
                               const FindAspect& findAspect, ClusteredText& clustered) {
  InlineBoxes boxes{.textSize = text.size.value_or(shaper.fontSize(0))};
  if (text.background) boxes.linePadding = text.background->padding.horizontal();
  boxes.padded = boxes.linePadding > 0;
  boxes.spans.reserve(text.spans.size());
  bool hasImages = false;
  for (const protocol::Span& span : text.spans) {
    InlineBox box{.raise = raiseOf(span.baseline, boxes.textSize)};
    if (span.background) box.padding = span.background->padding.horizontal();
    if (span.image) {
      box.image =
          sizeOfImage(*span.image, findAspect(*span.image), shaper.fontSize(boxes.spans.size()));
      hasImages = true;
    }
    boxes.padded |= box.padding > 0;
    boxes.spans.push_back(box);
  }
  if (!hasImages) return boxes;
  for (Cluster& cluster : clustered.clusters) {
    if (cluster.kind == Cluster::Kind::Image)
      cluster.advance = boxes.spans[cluster.span].image.width;
  }
  return boxes;
}

}  // namespace offstage::renderer
