#include "renderer/layout/lay_out.hpp"

#include <cmath>
#include <utility>

#include "protocol/model/border.hpp"
#include "renderer/layout/axis/shares.hpp"
#include "renderer/layout/outside_flow.hpp"

namespace offstage::renderer {
namespace {

constexpr Rect kEverywhere{-kEndless, -kEndless, kEndless, kEndless};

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
  return picture.width && plain ? *picture.width : kEndless;
}

// Whether a node that no layout places still needs a box worked out.
bool needsBox(const protocol::Node& node) {
  const protocol::LayoutItem& item = node.item();
  return node.layoutFields && (node.layout() != nullptr || item.width.any() || item.height.any() ||
                               item.aspectRatio || item.inset);
}

// A node, as its children outside the flow see it.
struct Holder {
  ParentBox box;
  Vec2 corner;  // Of `box`. It and `drawn` count from the top left of the outermost layout.
  Rect drawn;
};

// A node is measured only if a descendant asks for its size.
struct Ancestor {
  const protocol::Node* node = nullptr;
  Ancestor* outer = nullptr;  // Null unless it is placed by x and y alone.
  std::optional<Holder> holder;
  bool isComplete = false;  // `holder` has what it takes from `outer`.
};

Holder holderOfSize(std::optional<double> width, std::optional<double> height) {
  return {{width, height}, {}, {0, 0, width.value_or(0), height.value_or(0)}};
}

Holder holderOf(const protocol::Node& node, Vec2 corner, Size size, const Rect& drawn) {
  const protocol::Insets border = protocol::borderWidthsOf(node.drawable);
  return {{std::max(0.0, size.width - border.left - border.right),
           std::max(0.0, size.height - border.top - border.bottom), node.layout()},
          corner + Vec2{border.left, border.top},
          drawn};
}

class BoxFinder {
 public:
  BoxFinder(bool yUp, const Sizer& sizer, WorkMeter& work)
      : yUp_(yUp), sizer_(sizer), work_(work) {}

  LayoutBoxes find(const protocol::Node& root, const Holder& holder, double room) {
    Ancestor parent{.holder = holder};
    visit(root, parent, false, room);
    return std::move(boxes_);
  }

 private:
  // For a node that no layout places. Units in 3D need not be pixels, so nothing there is snapped.
  void visit(const protocol::Node& node, Ancestor& parent, bool in3d, double room = kEndless) {
    if (!node.drawable.visible) return;
    in3d = in3d || sizer_.leavesParentPlane(node);
    if (!needsBox(node)) return visitOutsideFlow({&node, &parent}, in3d);
    const protocol::LayoutItem& item = node.item();
    const bool isRelative = item.inset || item.width.any() || item.height.any();
    const Holder holder = isRelative ? measured(parent) : Holder{};
    LayoutNode root(node, sizer_, work_, false);
    layOutAlone(root, holder.box, in3d ? kEndless : room);
    if (item.inset) {
      return addChild(root, holder.corner + root.corner(), holder.drawn, kEverywhere, in3d);
    }
    Rect rect = drawnRect(root, {}, in3d);
    if (node.drawable.width.size) rect.right = root.size().width;
    if (node.drawable.height.size) rect.bottom = root.size().height;
    addBoxes(root, {}, rect, {}, kEverywhere, in3d, &parent);
  }

  void visitOutsideFlow(Ancestor self, bool in3d) {
    const protocol::Node& node = *self.node;
    for (const protocol::Node& child : node.children) {
      if (node.layout() == nullptr || !isInFlow(child, sizer_)) visit(child, self, in3d);
    }
    if (const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get()))
      visit(*clip->stencil, self, in3d);
  }

  const Holder& measured(Ancestor& ancestor) {
    if (!ancestor.holder) {
      const protocol::Drawable& drawable = ancestor.node->drawable;
      const Size size = sizer_.measure(drawable, drawable.width, drawable.height).size;
      ancestor.holder = holderOf(*ancestor.node, {}, size, toRect(size));
    }
    Holder& holder = *ancestor.holder;
    if (ancestor.outer == nullptr || std::exchange(ancestor.isComplete, true)) return holder;
    // A plain group with no size one way passes on its own parent's.
    const protocol::Node& node = *ancestor.node;
    if (node.layout() != nullptr || !std::holds_alternative<protocol::Group>(node.drawable.content))
      return holder;
    if (holder.box.width == 0 && !node.drawable.width.size && !node.item().width.size) {
      const Holder& outer = measured(*ancestor.outer);
      holder.box.width = outer.box.width;
      holder.corner.x = outer.corner.x - outer.drawn.left;
    }
    if (holder.box.height == 0 && !node.drawable.height.size && !node.item().height.size) {
      const Holder& outer = measured(*ancestor.outer);
      holder.box.height = outer.box.height;
      holder.corner.y = outer.corner.y - outer.drawn.top;
      holder.drawn.bottom = outer.drawn.height();
    }
    return holder;
  }

  // Text keeps the exact box that its lines were broken for.
  static Rect drawnRect(const LayoutNode& box, Vec2 corner, bool in3d) {
    Rect rect = toRect(box.size()).moved(corner.x, corner.y);
    if (in3d || box.wraps()) return rect;
    snapSide(rect.left, rect.right);
    snapSide(rect.top, rect.bottom);
    return rect;
  }

  void addChild(const LayoutNode& child, Vec2 corner, const Rect& parent, const Rect& room,
                bool in3d) {
    const Rect rect = drawnRect(child, corner, in3d);
    // The anchor is what the child turns about. It does not move the child out of its place.
    const Vec2 anchor = child.node().drawable.anchor;
    const double y = yUp_ ? parent.bottom - rect.bottom : rect.top - parent.top;
    addBoxes(child, corner, rect,
             {rect.left - parent.left + anchor.x * rect.width(), y + anchor.y * rect.height()},
             room, in3d);
  }

  // `room` is the area inside all its ancestors. It, `corner` and `rect` count from the root's top
  // left.
  void addBoxes(const LayoutNode& box, Vec2 corner, const Rect& rect, Vec2 offset, const Rect& room,
                bool in3d, Ancestor* outer = nullptr) {
    const protocol::Node& node = box.node();
    LayoutBox placed{{rect.width()}, {rect.height()}, offset, !in3d};
    // Text that has all the height it asked for is set as it was when it asked.
    if (box.wraps() && box.children().empty() && box.hasContentHeight()) {
      placed.height = box.height();
    }
    if (!room.contains(rect)) placed.overflowedRoom = room.moved(-rect.left, -rect.top);
    boxes_.emplace(&node.drawable, placed);
    // Under a clip, overflow is intended. Rounding may have taken half a pixel from a box.
    const Rect held = node.clip ? kEverywhere : room.intersected(rect.inflated(0.5));
    for (const auto& child : box.children()) {
      addChild(*child, corner + child->corner(), rect, held, in3d);
    }
    if (node.children.size() == box.children().size() && !node.clip) return;
    visitOutsideFlow({&node, outer, holderOf(node, corner, box.size(), rect)}, in3d);
  }

  bool yUp_;
  const Sizer& sizer_;
  WorkMeter& work_;
  LayoutBoxes boxes_;
};

}  // namespace

LayoutBoxes layOut(const protocol::Picture& picture, bool yUp, const Sizer& sizer,
                   WorkMeter& work) {
  if (!picture.scene) return {};
  return BoxFinder(yUp, sizer, work)
      .find(*picture.scene, holderOfSize(picture.width, picture.height), roomIn(picture));
}

LayoutBoxes layOut(const protocol::Node& root, Size parent, bool yUp, const Sizer& sizer,
                   WorkMeter& work) {
  return BoxFinder(yUp, sizer, work)
      .find(root, holderOfSize(parent.width, parent.height), kEndless);
}

}  // namespace offstage::renderer
