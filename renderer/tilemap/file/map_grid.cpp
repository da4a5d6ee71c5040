#include "renderer/tilemap/file/map_grid.hpp"

namespace offstage::renderer {
namespace {

using VisitRun = std::function<void(const CellRun&)>;

struct IndexRange {
  int count() const { return last - first + 1; }

  int first = 0;
  int last = 0;
};

// The indices in `allowed` for which `start + index * pitch` lies from `low` to `high`.
IndexRange indicesWithin(IndexRange allowed, double start, double pitch, double low, double high) {
  const auto bounded = [&](double index) {
    return static_cast<int>(std::clamp(index, allowed.first - 1.0, allowed.last + 1.0));
  };
  return {std::max(allowed.first, bounded(std::ceil((low - start) / pitch))),
          std::min(allowed.last, bounded(std::floor((high - start) / pitch)))};
}

IndexRange columnsOf(const PixelRect& cells) { return {cells.left, cells.right - 1}; }
IndexRange rowsOf(const PixelRect& cells) { return {cells.top, cells.bottom - 1}; }

// A staggered map is a hexagonal one whose straight sides have no length.
struct Stagger {
  explicit Stagger(const MapGrid& grid) : even(grid.shiftsEven) {
    const int sideX = grid.shiftsColumns ? grid.hexSide : 0;
    const int sideY = grid.shiftsColumns ? 0 : grid.hexSide;
    slope = {(grid.cell.width - sideX) / 2, (grid.cell.height - sideY) / 2};
    pitch = {slope.width + sideX, slope.height + sideY};
    height = pitch.height + slope.height;
  }

  bool shifts(int index) const { return ((index & 1) == 0) == even; }

  bool even;
  PixelSize slope;  // The extent of a sloping side.
  PixelSize pitch;  // From a cell to the one that shares such a side.
  int height = 0;
};

double isometricOrigin(const MapGrid& grid) {
  return std::floor(0.5 * grid.rows * grid.cell.width);
}

void visitOrthogonal(const MapGrid& grid, const PixelRect& cells, const Rect& corners,
                     const VisitRun& visit) {
  const auto [width, height] = grid.cell;
  const IndexRange xs = indicesWithin(columnsOf(cells), 0, width, corners.left, corners.right);
  const IndexRange ys = indicesWithin(rowsOf(cells), height, height, corners.top, corners.bottom);
  const int x = grid.leftwards ? xs.last : xs.first;
  const int step = grid.leftwards ? -1 : 1;
  for (int i = 0; i < ys.count(); ++i) {
    const int y = grid.upwards ? ys.last - i : ys.first + i;
    visit({x, y, step, 0, xs.count(), x * width, (y + 1) * height, step * width});
  }
}

// A row of the picture has the cells whose x and y add up to one sum.
void visitIsometric(const MapGrid& grid, const PixelRect& cells, const Rect& corners,
                    const VisitRun& visit) {
  const auto [width, height] = grid.cell;
  const IndexRange sums = indicesWithin({cells.left + cells.top, cells.right + cells.bottom - 2},
                                        height, 0.5 * height, corners.top - 1, corners.bottom + 1);
  for (int sum = sums.first; sum <= sums.last; ++sum) {
    const double start = std::ceil(isometricOrigin(grid) - 0.5 * (sum + 1) * width);
    const IndexRange onMap{std::max(cells.left, sum - cells.bottom + 1),
                           std::min(cells.right - 1, sum - cells.top)};
    const IndexRange xs = indicesWithin(onMap, start, width, corners.left, corners.right);
    visit({xs.first, sum - xs.first, 1, -1, xs.count(),
           static_cast<int>(start + 1.0 * xs.first * width),
           static_cast<int>(std::ceil(0.5 * sum * height)) + height, width});
  }
}

void visitShiftedRows(const Stagger& stagger, const PixelRect& cells, const Rect& corners,
                      const VisitRun& visit) {
  const auto [across, down] = stagger.pitch;
  const IndexRange ys =
      indicesWithin(rowsOf(cells), stagger.height, down, corners.top, corners.bottom);
  for (int y = ys.first; y <= ys.last; ++y) {
    const int start = stagger.shifts(y) ? across : 0;
    const IndexRange xs =
        indicesWithin(columnsOf(cells), start, 2 * across, corners.left, corners.right);
    visit({xs.first, y, 1, 0, xs.count(), start + xs.first * 2 * across, stagger.height + y * down,
           2 * across});
  }
}

// Each row of cells is two rows of the picture: the high columns, and then the low ones.
void visitShiftedColumns(const Stagger& stagger, const PixelRect& cells, const Rect& corners,
                         const VisitRun& visit) {
  const auto [across, down] = stagger.pitch;
  const IndexRange xs = indicesWithin(columnsOf(cells), 0, across, corners.left, corners.right);
  const IndexRange halves = indicesWithin({2 * cells.top, 2 * cells.bottom - 1}, stagger.height,
                                          down, corners.top, corners.bottom);
  for (int half = halves.first; half <= halves.last; ++half) {
    const int x = xs.first + (stagger.shifts(xs.first) == ((half & 1) == 1) ? 0 : 1);
    visit({x, half >> 1, 2, 0, (xs.last - x + 2) / 2, x * across, stagger.height + half * down,
           2 * across});
  }
}

Rect staggeredBounds(const MapGrid& grid, const PixelRect& cells) {
  const Stagger stagger(grid);
  const double across = stagger.pitch.width;
  const double down = stagger.pitch.height;
  const auto [left, top, right, bottom] = toRect(cells);
  if (grid.shiftsColumns) {
    const bool both = cells.width() > 1;
    const bool low = stagger.shifts(cells.left);
    return {left * across, (2 * top + (low && !both ? 1 : 0)) * down,
            right * across + stagger.slope.width, (2 * bottom + (low || both ? 1 : 0)) * down};
  }
  const bool both = cells.height() > 1;
  const bool far = stagger.shifts(cells.top);
  return {(2 * left + (far && !both ? 1 : 0)) * across, top * down,
          (2 * right + (far || both ? 1 : 0)) * across, bottom * down + stagger.slope.height};
}

}  // namespace

Rect MapGrid::boundsOf(const PixelRect& cells) const {
  if (kind == Kind::Orthogonal) {
    return Affine::scaling(cell.width, cell.height).boundsOf(toRect(cells));
  }
  if (kind != Kind::Isometric) return staggeredBounds(*this, cells);
  const auto half = [](double count, int side) { return std::trunc(count * side / 2); };
  const int side = cells.width() + cells.height();
  return Rect::fromSize(half(cells.left - cells.bottom, cell.width) + isometricOrigin(*this),
                        half(cells.left + cells.top, cell.height), half(side, cell.width),
                        half(side, cell.height));
}

Vec2 MapGrid::placeOfObject(Vec2 position) const {
  if (kind != Kind::Isometric) return position;
  // Both axes of an isometric map count in heights of a cell.
  return {(position.x - position.y) / cell.height * cell.width / 2 + isometricOrigin(*this),
          (position.x + position.y) / 2};
}

void MapGrid::forEachRun(const PixelRect& cells, const Rect& corners, const VisitRun& visit) const {
  if (cells.empty() || corners.empty()) return;
  if (kind == Kind::Orthogonal) return visitOrthogonal(*this, cells, corners, visit);
  if (kind == Kind::Isometric) return visitIsometric(*this, cells, corners, visit);
  if (shiftsColumns) return visitShiftedColumns(Stagger(*this), cells, corners, visit);
  visitShiftedRows(Stagger(*this), cells, corners, visit);
}

}  // namespace offstage::renderer
