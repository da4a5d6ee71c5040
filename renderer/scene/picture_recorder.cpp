#include "renderer/scene/picture_recorder.hpp"

#include "renderer/scene/node_visitor.hpp"

namespace offstage {
namespace {

// Clearing, reading back and encoding.
constexpr double kOutputWorkPerPixel = 3;

Size logicalSizeOf(const Picture& picture, Measurer& measurer) {
  if (picture.width && picture.height) return {1.0 * *picture.width, 1.0 * *picture.height};
  const Size root = measurer.measure(picture.scene->drawable).size;
  // A sliver of a photo is still a pixel wide; a root with no size at all is an error.
  const auto rounded = [](double side) { return side > 0 ? std::max(1.0, std::round(side)) : 0; };
  return {picture.width ? *picture.width : rounded(root.width),
          picture.height ? *picture.height : rounded(root.height)};
}

}  // namespace

Recording recordPicture(const Picture& picture, const Json& json, double pixelRatio,
                        Measurer& measurer, BitmapCaches& caches, const Limits& limits,
                        WorkMeter& work) {
  const Size logical = logicalSizeOf(picture, measurer);
  const PixelSize size = blame(&json, picture.width ? "height" : "width",
                               [&] { return outputSize(logical, pixelRatio, limits); });
  work.charge(kOutputWorkPerPixel * static_cast<double>(size.area()), "making the output");

  Canvas canvas(size, caches, limits, work);
  const View view{.transform = Affine::scaling(pixelRatio, pixelRatio),
                  .clip = {{0, 0, 1.0 * size.width, 1.0 * size.height}}};
  if (picture.background) {
    canvas.paintBackground(*picture.background, {json.find("background")}, logical, view);
  }
  if (picture.scene) {
    canvas.group([&] { NodeVisitor(canvas, measurer).visit(*picture.scene, view); });
  }
  ListPlayer(canvas, measurer).play(picture.draw, view);
  return canvas.finish();
}

}  // namespace offstage
