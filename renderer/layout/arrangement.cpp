#include "renderer/layout/arrangement.hpp"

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

class SlotFinder {
 public:
  SlotFinder(bool yUp, Measurer& measurer) : yUp_(yUp), measurer_(measurer) {}

  // For a node that no parent places. Units in 3D need not be pixels, so nothing there is snapped.
  void visit(const protocol::Node& node, bool in3d, double room = kEndlessRoom) {
    if (!node.drawable.visible) return;
    in3d = in3d || protocol::starts3d(node);
    if (!node.layout) return visitOutsideFlow(node, in3d);
    const FlexBox root = FlexBox::layOut(node, in3d ? kEndlessRoom : room, measurer_);
    Rect rect = drawnRect(root, {}, in3d);
    if (node.drawable.width.size) rect.right = root.size().width;
    if (node.drawable.height.size) rect.bottom = root.size().height;
    addSlots(root, {}, rect, {}, kEverywhere, in3d);
  }

  Slots take() { return std::move(slots_); }

 private:
  void visitOutsideFlow(const protocol::Node& node, bool in3d) {
    for (const protocol::Node& child : node.children) {
      if (!node.layout || !isInFlow(child)) visit(child, in3d);
    }
    if (const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get()))
      visit(*clip->stencil, in3d);
  }

  // Text keeps the exact box that its lines were broken for.
  static Rect drawnRect(const FlexBox& box, Vec2 corner, bool in3d) {
    Rect rect = toRect(box.size()).moved(corner.x, corner.y);
    if (in3d || isText(box)) return rect;
    snapSide(rect.left, rect.right);
    snapSide(rect.top, rect.bottom);
    return rect;
  }

  static bool isText(const FlexBox& box) {
    return std::holds_alternative<protocol::Text>(box.node().drawable.content);
  }

  // `corner`, `rect` and `room`, which the boxes round it hold, count from the root's top left.
  void addSlots(const FlexBox& box, Vec2 corner, const Rect& rect, Vec2 offset, const Rect& room,
                bool in3d) {
    const protocol::Node& node = box.node();
    Slot slot{{rect.width()}, {rect.height()}, offset, !in3d};
    // Text that has all the height it asked for is set as it was when it asked.
    if (isText(box) && box.children().empty() && box.hasContentHeight()) {
      slot.height = node.drawable.height;
    }
    if (!room.contains(rect)) slot.passedRoom = room.moved(-rect.left, -rect.top);
    slots_.emplace(&node.drawable, slot);
    // A clip asks for the cut. Rounding may have taken half a pixel from a box.
    const Rect held = node.clip ? kEverywhere : room.intersected(rect.inflated(0.5));
    for (const FlexBox& child : box.children()) {
      const Vec2 childCorner = corner + child.corner();
      const Rect inner = drawnRect(child, childCorner, in3d);
      // The anchor is what the child turns about. It does not move the child out of its place.
      const Vec2 anchor = child.node().drawable.anchor;
      const double y = yUp_ ? rect.bottom - inner.bottom : inner.top - rect.top;
      addSlots(child, childCorner, inner,
               {inner.left - rect.left + anchor.x * inner.width(), y + anchor.y * inner.height()},
               held, in3d);
    }
    visitOutsideFlow(node, in3d);
  }

  bool yUp_;
  Measurer& measurer_;
  Slots slots_;
};

}  // namespace

Arrangement::Arrangement(const protocol::Document& document, const protocol::Picture& picture,
                         Measurer& measurer)
    : measurer_(measurer) {
  SlotFinder finder(document.yUp, measurer);
  if (document.hasLayout && picture.scene) finder.visit(*picture.scene, false, roomIn(picture));
  outer_ = measurer.exchangeSlots(finder.take());
}

void Arrangement::fillWithRoot(const protocol::Picture& picture, Size output) {
  if (picture.width && picture.height) return;
  const protocol::Drawable& root = picture.scene->drawable;
  if (!std::holds_alternative<protocol::Image>(root.content)) return;
  const Size own = measurer_.measure(root).size;
  Slots slots = measurer_.exchangeSlots({});
  slots[&root] = {.width = {picture.width ? own.width : output.width},
                  .height = {picture.height ? own.height : output.height},
                  .rounded = true};
  measurer_.exchangeSlots(std::move(slots));
}

Arrangement::~Arrangement() { measurer_.exchangeSlots(std::move(outer_)); }

}  // namespace offstage::renderer
