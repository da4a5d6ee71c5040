#include "renderer/scene/auto_size.hpp"

#include "renderer/scene/placement.hpp"

namespace offstage::renderer {
namespace {

Affine rootToPicture(const Measured& root, bool yUp) { return enter(root, {.yUp = yUp}).transform; }

// Whether the picture takes the size of the root's box after its transform. It does not if the root
// has a position, which is taken as deliberate, as for one that is zoomed about its centre. Nor
// does it if the root moves, since all frames have one size.
bool followsTransform(const protocol::Node& node, const Measured& root, bool yUp) {
  const Affine transform = rootToPicture(root, yUp);
  const Rect box = toRect(root.size());
  if (node.moves || starts3d(node) || box.empty() || !transform.invertible()) return false;
  const bool upright = transform.a > 0 && transform.d > 0;
  if (transform.keepsAxes() && !upright) return true;
  return node.drawable.placement.position == Vec2{} && !box.contains(transform.boundsOf(box));
}

// An "auto" side is rounded, and so must be the image that it came from, or else the last row of a
// thumbnail would be partly transparent.
LayoutBox boxFilling(const protocol::Picture& picture, Size output, Size own,
                     const Affine& transform) {
  const Rect drawn = transform.boundsOf(toRect(own));
  const Rect box = transform.inverse().boundsOf({0, 0, picture.width ? drawn.width() : output.width,
                                                 picture.height ? drawn.height() : output.height});
  return {.width = {box.width()}, .height = {box.height()}, .rounded = true};
}

// Along a side that is given, a position is kept.
Vec2 offsetIntoPicture(const protocol::Picture& picture, const Measured& root, bool yUp) {
  const Rect drawn = rootToPicture(root, yUp).boundsOf(toRect(root.size()));
  const Vec2 position = root.drawable().placement.position;
  return {picture.width && position.x != 0 ? 0 : -drawn.left,
          picture.height && position.y != 0 ? 0 : -drawn.top};
}

}  // namespace

Size logicalSizeOf(const protocol::Picture& picture, bool yUp, const Measurer& measurer) {
  if (picture.width && picture.height) return {1.0 * *picture.width, 1.0 * *picture.height};
  const Measured root = measurer.measure(picture.scene->drawable);
  Rect box = toRect(root.size());
  if (followsTransform(*picture.scene, root, yUp)) box = rootToPicture(root, yUp).boundsOf(box);
  // A sliver of a photo is still a pixel wide; a root with no size at all is an error.
  const auto rounded = [](double side) { return side > 0 ? std::max(1.0, std::round(side)) : 0; };
  return {picture.width ? *picture.width : rounded(box.width()),
          picture.height ? *picture.height : rounded(box.height())};
}

void fitRoot(const protocol::Picture& picture, bool yUp, Size logical, Size output,
             const Measurer& measurer, LayoutBoxes& boxes) {
  if (picture.width && picture.height) return;
  const protocol::Drawable& drawable = picture.scene->drawable;
  const Measured root = measurer.measure(drawable);
  const bool follows = followsTransform(*picture.scene, root, yUp);
  const Affine transform = follows ? rootToPicture(root, yUp) : Affine{};
  const bool fills = root.traits().sizing == Sizing::KeepsAspect && transform.keepsAxes();
  if (!fills && !follows) return;
  LayoutBox& box =
      boxes.try_emplace(&drawable, LayoutBox{drawable.width, drawable.height}).first->second;
  if (fills) box = boxFilling(picture, output, root.size(), transform);
  if (follows) box.offset = offsetIntoPicture(picture, measurer.measure(drawable), yUp);
  // Upwards, y counts from the bottom that the picture had before rounding.
  if (fills && yUp && !picture.height) box.offset.y += logical.height - output.height;
}

}  // namespace offstage::renderer
