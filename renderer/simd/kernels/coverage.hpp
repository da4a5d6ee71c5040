// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SIMD_COVERAGE) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SIMD_COVERAGE
#undef OFFSTAGE_SIMD_COVERAGE
#else
#define OFFSTAGE_SIMD_COVERAGE
#endif

#include <algorithm>

#include "renderer/simd/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// `x` and `y` count from the box's centre. It is drawn `inset` smaller on every side.
HWY_INLINE Floats boxAt(Floats x, Floats y, const Float4* constants, float inset) {
  const Floats halfWidth = all(constants[1][2] - inset);
  const Floats halfHeight = all(constants[1][3] - inset);
  const Float4& radii = constants[2];
  const auto above = y < all(0);
  const Floats outer =
      hn::IfThenElse(x < all(0), hn::IfThenElse(above, all(radii[0]), all(radii[3])),
                     hn::IfThenElse(above, all(radii[1]), all(radii[2])));
  const Floats radius = hn::Max(outer - all(inset), all(0));
  const Floats outsideX = hn::Abs(x) - halfWidth;
  const Floats outsideY = hn::Abs(y) - halfHeight;
  const Floats spans = saturate(hn::Min(all(0.5F) - outsideX, all(2) * halfWidth)) *
                       saturate(hn::Min(all(0.5F) - outsideY, all(2) * halfHeight));
  const Floats cornerX = outsideX + radius;
  const Floats cornerY = outsideY + radius;
  const Floats fromArc = lengthOf(hn::Max(cornerX, all(0)), hn::Max(cornerY, all(0))) +
                         hn::Min(hn::Max(cornerX, cornerY), all(0)) - radius;
  return hn::Min(spans, hn::IfThenElse(radius > all(0), saturate(all(0.5F) - fromArc), all(1)));
}

HWY_INLINE Floats fadeAt(const Float4& line, Floats x, float y) {
  const Floats t = clamp(x * all(line[0]) + all(y * line[1]) + all(line[2]), all(-3.1F), all(3.1F));
  Floats sum = all(1.49961e-05F);
  for (const float coefficient : {-0.000524383F, 0.00762816F, -0.0627928F, 0.397246F}) {
    sum = all(coefficient) + t * t * sum;
  }
  return saturate(all(0.5F) + t * sum);
}

HWY_INLINE Floats edgeAt(const Float4& line, Floats x, float y) {
  return saturate(all(line[0]) * x + all(line[2]) + all(line[1] * y) + all(line[3]));
}

// Of the kinds that read no mask.
HWY_INLINE Floats coverageAt(Coverage kind, const Float4* constants, Floats x, float y) {
  if (kind == Coverage::Fade) return fadeAt(constants[0], x, y);
  if (kind == Coverage::Edges) {
    return edgeAt(constants[0], x, y) * edgeAt(constants[1], x, y) * edgeAt(constants[2], x, y);
  }
  const Floats across = mapped(constants, 0, x, y);
  const Floats down = mapped(constants, 1, x, y);
  const Floats box = boxAt(across, down, constants, 0);
  if (kind == Coverage::Box) return box;
  return saturate(box - boxAt(across, down, constants, constants[3][0]));
}

// Gives the bytes of a mask under a job's pixels, a row at a time.
class MaskRows {
 public:
  MaskRows(const PatchJob& job, const Float4& map)
      : bytes_(job.mask->bytes.get()), place_(job.mask->place), map_(map) {
    const PixelRect& area = job.area;
    const int left = maskTexel(map, 0, area.left);
    const int top = maskTexel(map, 1, area.top);
    const auto read = PixelRect::fromSize(left, top, area.width(), area.height());
    shift_ = offsetOf(left - area.left, top - area.top);
    if (map[0] == 1 && map[1] == 1 && place_.contains(read)) lastInPlace_ = lastWholeVector();
  }

  HWY_INLINE const uint8_t* row(int left, int count, int y) {
    const ptrdiff_t first = shift_ + ptrdiff_t{y} * place_.width() + left;
    return first + count <= lastInPlace_ ? bytes_ + first : anyRow(left, count, y);
  }

 private:
  ptrdiff_t offsetOf(int x, int y) const {
    return ptrdiff_t{y - place_.top} * place_.width() + (x - place_.left);
  }
  // A vector that is loaded from any later offset would pass the bitmap's end.
  ptrdiff_t lastWholeVector() const { return offsetOf(place_.left, place_.bottom) - kLanes; }
  int columnOf(int x) const {
    return std::clamp(maskTexel(map_, 0, x), place_.left, place_.right - 1);
  }

  HWY_NOINLINE const uint8_t* anyRow(int left, int count, int y) {
    const int row = std::clamp(maskTexel(map_, 1, y), place_.top, place_.bottom - 1);
    const int column = columnOf(left);
    const ptrdiff_t first = offsetOf(column, row);
    if (map_[0] == 0) {
      std::fill_n(copy_.data(), count, bytes_[first]);
    } else if (map_[0] == 1 && column + count <= place_.right) {
      if (first + count <= lastWholeVector()) return bytes_ + first;
      std::copy_n(bytes_ + first, count, copy_.data());
    } else {
      for (int i = 0; i < count; ++i) copy_[i] = bytes_[offsetOf(columnOf(left + i), row)];
    }
    return copy_.data();
  }

  const uint8_t* bytes_;
  PixelRect place_;
  Float4 map_;
  ptrdiff_t shift_ = 0;
  ptrdiff_t lastInPlace_ = PTRDIFF_MIN;  // A row that ends by here is read where it lies.
  Row<uint8_t> copy_;
};

HWY_INLINE Words levelsAt(const uint8_t* bytes) {
  return hn::PromoteTo(kWordTag, hn::LoadU(hn::Rebind<uint8_t, decltype(kWordTag)>(), bytes));
}

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
