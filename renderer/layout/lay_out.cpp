#include "renderer/layout/lay_out.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "renderer/layout/flex_box.hpp"

namespace offstage::renderer {
namespace {

constexpr double kEndlessRoom = std::numeric_limits<double>::infinity();
constexpr Rect kEverywhere{-kEndlessRoom, -kEndlessRoom, kEndlessRoom, kEndlessRoom};

// Edges go to whole pixels, as in a browser, so that neighbours meet without a seam. A hairline
// keeps its thickness.
void snapSide(double& from, double& to) {
  const auto nearest = [](double edge) { return std::floor(edge + 0.5 + kLayoutTolerance); };
  const double length = to - from;
  from = nearest(from);
  to = length < 1 ? from + length : nearest(to);
}

// The root's text wraps at the picture's edge, unless a transform puts that edge elsewhere.
double roomIn(const protocol::Picture& picture) {
  const auto& placement = picture.scene->drawable.placement;
  const bool plain = placement.rotation == 0 && placement.scale.x == 1;
  return picture.width && plain ? *picture.width : kEndlessRoom;
}

class BoxFinder {
 public:
  BoxFinder(bool yUp, const Sizer& sizer, WorkMeter& work)
      : yUp_(yUp), sizer_(sizer), work_(work) {}

  // For a node that no parent places. Units in 3D need not be pixels, so nothing there is snapped.
  void visit(const protocol::Node& node, bool in3d, double room = kEndlessRoom) {
    if (!node.drawable.visible) return;
    in3d = in3d || sizer_.leavesParentPlane(node);
    if (!node.layout()) return visitOutsideFlow(node, in3d);
    const FlexBox root = FlexBox::layOut(node, in3d ? kEndlessRoom : room, sizer_, work_);
    Rect rect = drawnRect(root, {}, in3d);
    if (node.drawable.width.size) rect.right = root.size().width;
    if (node.drawable.height.size) rect.bottom = root.size().height;
    addBoxes(root, {}, rect, {}, kEverywhere, in3d);
  }

  LayoutBoxes take() { return std::move(boxes_); }

 private:
  void visitOutsideFlow(const protocol::Node& node, bool in3d) {
    for (const protocol::Node& child : node.children) {
      if (!node.layout() || !isInFlow(child, sizer_)) visit(child, in3d);
    }
    if (const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get()))
      visit(*clip->stencil, in3d);
  }

  // Text keeps the exact box that its lines were broken for.
  static Rect drawnRect(const FlexBox& box, Vec2 corner, bool in3d) {
    Rect rect = toRect(box.size()).moved(corner.x, corner.y);
    if (in3d || box.wraps()) return rect;
    snapSide(rect.left, rect.right);
    snapSide(rect.top, rect.bottom);
    return rect;
  }

  // `room` is the area inside all its ancestors. It, `corner` and `rect` count from the root's top
  // left.
  void addBoxes(const FlexBox& box, Vec2 corner, const Rect& rect, Vec2 offset, const Rect& room,
                bool in3d) {
    const protocol::Node& node = box.node();
    LayoutBox placed{{rect.width()}, {rect.height()}, offset, !in3d};
    // Text that has all the height it asked for is set as it was when it asked.
    if (box.wraps() && box.children().empty() && box.hasContentHeight()) {
      placed.height = node.drawable.height;
    }
    if (!room.contains(rect)) placed.overflowedRoom = room.moved(-rect.left, -rect.top);
    boxes_.emplace(&node.drawable, placed);
    // Under a clip, overflow is intended. Rounding may have taken half a pixel from a box.
    const Rect held = node.clip ? kEverywhere : room.intersected(rect.inflated(0.5));
    for (const FlexBox& child : box.children()) {
      const Vec2 childCorner = corner + child.corner();
      const Rect inner = drawnRect(child, childCorner, in3d);
      // The anchor is what the child turns about. It does not move the child out of its place.
      const Vec2 anchor = child.node().drawable.anchor;
      const double y = yUp_ ? rect.bottom - inner.bottom : inner.top - rect.top;
      addBoxes(child, childCorner, inner,
               {inner.left - rect.left + anchor.x * inner.width(), y + anchor.y * inner.height()},
               held, in3d);
    }
    visitOutsideFlow(node, in3d);
  }

  bool yUp_;
  const Sizer& sizer_;
  WorkMeter& work_;
  LayoutBoxes boxes_;
};

}  // namespace

LayoutBoxes layOut(const protocol::Picture& picture, bool yUp, const Sizer& sizer,
                   WorkMeter& work) {
  BoxFinder finder(yUp, sizer, work);
  if (picture.scene) finder.visit(*picture.scene, false, roomIn(picture));
  return finder.take();
}

LayoutBoxes layOut(const protocol::Node& root, Size /*parent*/, bool yUp, const Sizer& sizer,
                   WorkMeter& work) {
  BoxFinder finder(yUp, sizer, work);
  finder.visit(root, false);
  return finder.take();
}

}  // namespace offstage::renderer
