#include "renderer/layout/outside_flow.hpp"

#include <algorithm>

#include "renderer/layout/axis/shares.hpp"

namespace offstage::renderer {
namespace {

// Where a child with no inset either way lies: as if it were the layout's only one.
struct RestingPlace {
  double paddingBefore = 0;
  double paddingAfter = 0;
  protocol::LayoutAlign align = protocol::LayoutAlign::Start;
};

protocol::LayoutAlign alignOfOnlyChild(const protocol::Layout& layout) {
  using enum protocol::LayoutJustify;
  const protocol::LayoutJustify justify = layout.justify.value_or(Start);
  if (justify != Start && justify != End && justify != SpaceBetween) {
    return protocol::LayoutAlign::Center;
  }
  return (justify == End) != layout.isReversed() ? protocol::LayoutAlign::End
                                                 : protocol::LayoutAlign::Start;
}

RestingPlace restingPlaceOf(const LayoutNode& box, const protocol::Layout* layout, bool across) {
  if (layout == nullptr) return {};
  const protocol::LayoutAlign align =
      box.item().alignSelf.value_or(layout->align.value_or(protocol::LayoutAlign::Start));
  if (layout->isGrid()) return across ? RestingPlace{} : RestingPlace{.align = align};
  const protocol::Insets& padding = layout->padding;
  return {across ? padding.left : padding.top, across ? padding.right : padding.bottom,
          across == layout->isRow() ? alignOfOnlyChild(*layout) : align};
}

// The stretch of one axis that a child's insets leave it.
class InsetSpan {
 public:
  InsetSpan(const protocol::LayoutLength& before, const protocol::LayoutLength& after,
            std::optional<double> whole, const RestingPlace& resting) {
    using enum protocol::LayoutAlign;
    const std::optional<double> from = before.in(whole);
    if (!whole) {
      start_ = from.value_or(0);
      return;
    }
    const std::optional<double> to = after.in(whole);
    whole_ = *whole;
    pinned_ = from && to;
    align_ = from ? Start : to ? End : resting.align;
    start_ = from.value_or(0);
    double end = *whole - to.value_or(0);
    if (!from && !to && align_ == Center) {
      const double middle = (resting.paddingBefore + *whole - resting.paddingAfter) / 2;
      const double reach = std::min(middle, *whole - middle);
      start_ = middle - reach;
      end = middle + reach;
    } else if (!from && !to && align_ == End) {
      end -= resting.paddingAfter;
    } else if (!from && !to) {
      start_ += resting.paddingBefore;
    }
    length_ = end - start_;
    if (pinned_) length_ = std::max(0.0, length_);
  }

  bool isPinned() const { return pinned_; }  // At both ends.
  double length() const { return length_; }
  // For a box with an alignment of its own. One that is too large for the span stays inside the
  // parent, if it can.
  double alignedStartOf(double size, Margins margins, protocol::LayoutAlign align) const {
    const double start = start_ + alignItem(align, margins, size, length_);
    const double last = std::max(whole_, start_ + length_) - size - *margins.after;
    return std::max(std::min(start, last), std::min(0.0, start_) + *margins.before);
  }

  // For any other box. `mayOverflowBefore` centres one that is too large between two auto margins.
  double startOf(double size, Margins margins, bool mayOverflowBefore) const {
    if (!pinned_) margins = {margins.before.value_or(0), margins.after.value_or(0)};
    const double spare = length_ - margins.total() - size;
    if (!margins.before && (margins.after || mayOverflowBefore)) {
      return start_ + spare / margins.autoCount();
    }
    return start_ + alignItem(align_, margins, size, length_);
  }

 private:
  double whole_ = 0;
  double start_ = 0;
  double length_ = kEndless;
  bool pinned_ = false;
  protocol::LayoutAlign align_ = protocol::LayoutAlign::Start;
};

void layOutByInset(LayoutNode& box, const protocol::EdgeOffsets& inset, const ParentBox& parent) {
  const InsetSpan across(inset.left, inset.right, parent.width,
                         restingPlaceOf(box, parent.layout, true));
  const InsetSpan down(inset.top, inset.bottom, parent.height,
                       restingPlaceOf(box, parent.layout, false));
  box.surround({parent.width, parent.height});
  const std::optional<protocol::LayoutAlign> align = box.item().alignSelf;
  bool stretchedAcross = across.isPinned();
  bool stretchedDown =
      down.isPinned() && !box.height().size && (!align || align == protocol::LayoutAlign::Stretch);
  // An aspectRatio gives the height if anything gives the width, and otherwise the width.
  if (box.item().aspectRatio) {
    stretchedAcross = stretchedAcross && !box.height().size && !(stretchedDown && align);
    stretchedDown = stretchedDown && (align || (!stretchedAcross && !box.width().size));
  }
  const Size room{across.length() - box.marginsAcross().total(),
                  down.length() - box.marginsDown().total()};
  const bool keepsRatio = box.hasRatio() && !box.isImage();
  if (stretchedDown)
    box.fixHeight(keepsRatio && !align ? box.heightForWidthLimits(room.height) : room.height);
  box.setWidth(stretchedAcross ? box.width().resolve(
                                     keepsRatio ? box.widthForHeightLimits(room.width) : room.width)
                               : box.widthIn(across.length(), false));
  const double height = box.wantedHeight();
  const bool aligned = align && down.isPinned() && box.marginsDown().autoCount() == 0;
  box.place({across.startOf(box.size().width, box.marginsAcross(), false),
             aligned ? down.alignedStartOf(height, box.marginsDown(), *align)
                     : down.startOf(height, box.marginsDown(), true)},
            height, false);
}

}  // namespace

void layOutAlone(LayoutNode& box, const ParentBox& parent, double room) {
  if (box.item().inset) return layOutByInset(box, *box.item().inset, parent);
  box.surround({parent.width, parent.height});
  box.setWidth(box.widthIn(room + box.marginsAcross().total(), false));
  box.place({}, box.wantedHeight(), false);
}

}  // namespace offstage::renderer
