#include "renderer/fills/shapes/box_parts.hpp"

namespace offstage::renderer {
namespace {

// A step of fewer rows would cost more as a quad than it saves in pixels.
constexpr int kFewestStepRows = 12;
constexpr int kMostCornerSteps = 12;

class BoxSplitter {
 public:
  explicit BoxSplitter(const UprightBox& box)
      : box_(box),
        inner_(box.bounds.inflated(-box.strokeWidth)),
        straight_(roundIn(box.bounds.inflated(-std::max(box.largestRadius, box.strokeWidth)))) {
    const auto meet = [](int& low, int& high, double from, double to) {
      if (low >= high) low = high = static_cast<int>(std::floor((from + to) / 2));
    };
    meet(straight_.left, straight_.right, box.bounds.left, box.bounds.right);
    meet(straight_.top, straight_.bottom, box.bounds.top, box.bounds.bottom);
  }

  BoxParts split() && {
    const PixelRect outer = roundOut(box_.bounds);
    const int top = std::clamp(static_cast<int>(std::ceil(inner_.top)), outer.top, straight_.top);
    const int bottom =
        std::clamp(static_cast<int>(std::floor(inner_.bottom)), straight_.bottom, outer.bottom);
    add(parts_.rim, {straight_.left, outer.top, straight_.right, top});
    add(parts_.interior, {straight_.left, top, straight_.right, bottom});
    add(parts_.rim, {straight_.left, bottom, straight_.right, outer.bottom});
    addCorners(outer.top, straight_.top);
    addSides(straight_.top, straight_.bottom);
    addCorners(straight_.bottom, outer.bottom);
    return std::move(parts_);
  }

 private:
  static void add(std::vector<PixelRect>& parts, const PixelRect& part) {
    if (!part.empty()) parts.push_back(part);
  }

  void addCorners(int top, int bottom) {
    const int rows = std::max(kFewestStepRows, (bottom - top) / kMostCornerSteps + 1);
    for (int y = top; y < bottom; y += rows) addSides(y, std::min(y + rows, bottom));
  }

  // Adds what lies to the left and right of the straight middle, in these rows.
  void addSides(int top, int bottom) {
    const Rect& bounds = box_.bounds;
    const double deepest = std::max(std::min(bottom - bounds.top, bounds.bottom - top), 0.0);
    const double outside = arcInset(box_.smallestRadius, deepest);
    const int left = static_cast<int>(std::floor(bounds.left + outside));
    const int right = static_cast<int>(std::ceil(bounds.right - outside));

    int innerLeft = straight_.left;
    int innerRight = straight_.right;
    const double shallowest = std::min(top - inner_.top, inner_.bottom - bottom);
    if (shallowest >= 0) {
      const double inside = arcInset(box_.largestRadius - box_.strokeWidth, shallowest);
      innerLeft = std::min(innerLeft, static_cast<int>(std::ceil(inner_.left + inside)));
      innerRight = std::max(innerRight, static_cast<int>(std::floor(inner_.right - inside)));
    }
    add(parts_.rim, {left, top, innerLeft, bottom});
    add(parts_.interior, {innerLeft, top, straight_.left, bottom});
    add(parts_.interior, {straight_.right, top, innerRight, bottom});
    add(parts_.rim, {innerRight, top, right, bottom});
  }

  const UprightBox& box_;
  Rect inner_;
  PixelRect straight_;  // The columns and the rows that no corner reaches.
  BoxParts parts_;
};

}  // namespace

BoxParts splitBox(const UprightBox& box) { return BoxSplitter(box).split(); }

}  // namespace offstage::renderer
