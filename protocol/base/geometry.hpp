#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace offstage {

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }

struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;
  Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
  double dot(Vec2 other) const { return x * other.x + y * other.y; }
  double cross(Vec2 other) const { return x * other.y - y * other.x; }
  double length() const { return std::sqrt(dot(*this)); }
};

struct Size {
  double width = 0;
  double height = 0;

  bool operator==(const Size&) const = default;
};

struct PixelSize {
  int width = 0;
  int height = 0;

  bool operator==(const PixelSize&) const = default;
  int64_t area() const { return int64_t{width} * height; }
};

// Right and bottom are exclusive.
template <typename T>
struct BasicRect {
  T left = 0;
  T top = 0;
  T right = 0;
  T bottom = 0;

  static BasicRect fromSize(T x, T y, T width, T height) { return {x, y, x + width, y + height}; }

  bool operator==(const BasicRect&) const = default;
  T width() const { return right - left; }
  T height() const { return bottom - top; }
  Vec2 center() const { return {(left + right) / 2.0, (top + bottom) / 2.0}; }
  // Written so that a rectangle with a NaN in it is empty.
  bool empty() const { return left < right ? !(top < bottom) : true; }
  double area() const { return empty() ? 0 : static_cast<double>(width()) * height(); }
  bool contains(const BasicRect& other) const {
    return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
  }
  bool overlaps(const BasicRect& other) const { return !intersected(other).empty(); }
  BasicRect intersected(const BasicRect& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  BasicRect united(const BasicRect& other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  BasicRect inflated(T by) const { return {left - by, top - by, right + by, bottom + by}; }
  BasicRect moved(T x, T y) const { return {left + x, top + y, right + x, bottom + y}; }
};

using Rect = BasicRect<double>;
using PixelRect = BasicRect<int>;

inline Rect toRect(const PixelRect& rect) {
  return {1.0 * rect.left, 1.0 * rect.top, 1.0 * rect.right, 1.0 * rect.bottom};
}
inline Rect toRect(Size size) { return {0, 0, size.width, size.height}; }
inline Rect toRect(PixelSize size) { return {0, 0, 1.0 * size.width, 1.0 * size.height}; }
inline PixelSize sizeOf(const PixelRect& rect) { return {rect.width(), rect.height()}; }

// These saturate far outside any frame, and take anything but a NaN. They avoid std::floor, which
// is a long sequence of instructions on plain x86-64.
inline int floorToPixel(double coordinate) {
  constexpr double kFar = 1 << 28;
  const double near = std::min(std::max(coordinate, -kFar), kFar);
  const auto truncated = static_cast<int>(near);
  return truncated - static_cast<int>(truncated > near);
}
inline int ceilToPixel(double coordinate) { return -floorToPixel(-coordinate); }

// The pixels that a rectangle touches, and those it covers whole. They are safe on any input.
inline PixelRect roundOut(const Rect& rect) {
  if (rect.empty()) return {};
  return {floorToPixel(rect.left), floorToPixel(rect.top), ceilToPixel(rect.right),
          ceilToPixel(rect.bottom)};
}
inline PixelRect roundIn(const Rect& rect) {
  if (rect.empty()) return {};
  return {ceilToPixel(rect.left), ceilToPixel(rect.top), floorToPixel(rect.right),
          floorToPixel(rect.bottom)};
}

// Maps (x, y) to (a x + c y + e, b x + d y + f), as in SVG and canvas. Passing one through memory
// costs more than its arithmetic, so that is inlined.
struct Affine {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;

  static Affine translation(Vec2 by) { return {1, 0, 0, 1, by.x, by.y}; }
  static Affine scaling(double x, double y) { return {x, 0, 0, y, 0, 0}; }
  // Swaps the top and the bottom of what lies between 0 and `height`.
  static Affine flipping(double height) { return {1, 0, 0, -1, 0, height}; }
  // Clockwise when y points down. Quarter turns are exact.
  static Affine rotation(double degrees);
  // Maps one rectangle onto another.
  [[gnu::always_inline]] static Affine between(const Rect& from, const Rect& to) {
    const double x = to.width() / from.width();
    const double y = to.height() / from.height();
    return {x, 0, 0, y, to.left - from.left * x, to.top - from.top * y};
  }

  bool operator==(const Affine&) const = default;
  // The right-hand side acts on a point first.
  [[gnu::always_inline]] Affine operator*(const Affine& m) const {
    return {a * m.a + c * m.b, b * m.a + d * m.b,     a * m.c + c * m.d,
            b * m.c + d * m.d, a * m.e + c * m.f + e, b * m.e + d * m.f + f};
  }
  Vec2 apply(Vec2 p) const { return {a * p.x + c * p.y + e, b * p.x + d * p.y + f}; }
  Vec2 applyToVector(Vec2 v) const { return {a * v.x + c * v.y, b * v.x + d * v.y}; }
  // x and y go together in a vector. For single numbers GCC would branch on each sign, and the
  // processor cannot predict those branches.
  [[gnu::always_inline]] Rect boundsOf(const Rect& rect) const {
    using Pair = double __attribute__((vector_size(16)));
    const Pair x{a, b};
    const Pair y{c, d};
    const Pair zero{};
    const Pair corner = x * rect.left + y * rect.top + Pair{e, f};
    const Pair across = x * rect.width() + y * zero;
    const Pair down = x * zero + y * rect.height();
    const Pair low = corner + (zero < across ? zero : across) + (zero < down ? zero : down);
    const Pair high = corner + (across < zero ? zero : across) + (down < zero ? zero : down);
    return {low[0], low[1], high[0], high[1]};
  }
  double determinant() const { return a * d - b * c; }
  bool invertible() const { return std::isnormal(determinant()) && std::isfinite(e + f); }
  [[gnu::always_inline]] Affine inverse() const {
    const double k = 1 / determinant();
    return {d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k};
  }
  // How much each local axis is stretched.
  [[gnu::always_inline]] Vec2 axisScales() const {
    return {Vec2{a, b}.length(), Vec2{c, d}.length()};
  }
  [[gnu::always_inline]] double largestAxisScale() const {
    const Vec2 scales = axisScales();
    return std::max(scales.x, scales.y);
  }
  // True if upright rectangles stay upright: scales, flips and quarter turns.
  bool keepsAxes() const { return (b == 0 && c == 0) || (a == 0 && d == 0); }
};

}  // namespace offstage
