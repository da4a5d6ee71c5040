#pragma once

#include <limits>
#include <vector>

// This folder has the arithmetic of flexbox and grids along one axis. It knows nothing of nodes.
namespace offstage::renderer {

// Lets content fit a room that was computed from it, whatever was rounded on the way.
inline constexpr double kLayoutTolerance = 1e-7;
// A room or a limit that holds any length.
inline constexpr double kEndless = std::numeric_limits<double>::infinity();

// Its size is `base` plus a share by weight, held between `min` and `max`.
struct LengthShare {
  double* size;
  double base;
  double weight;
  double min;
  double max;
  double factor = 1;  // Its `grow` or `shrink`.
  double excess = 0;  // What its limits added to its share.
};

// Makes the sizes add up to `total`. Factors that add up to less than one share out only that part
// of `spare`, which is negative if room is lacking.
void shareOut(std::vector<LengthShare> shares, double total, double spare = 0);

}  // namespace offstage::renderer
