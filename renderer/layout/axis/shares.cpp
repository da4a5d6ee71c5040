#include "renderer/layout/axis/shares.hpp"

#include <algorithm>
#include <cmath>

namespace offstage::renderer {

// Each round fixes those that reach a limit, and shares again among the rest.
void shareOut(std::vector<LengthShare> shares, double total, double spare) {
  while (!shares.empty()) {
    double rest = total;
    double weights = 0;
    double factors = 0;
    for (const LengthShare& share : shares) {
      rest -= share.base;
      weights += share.weight;
      factors += share.factor;
    }
    if (spare > 0 && factors < 1) rest = std::min(rest, spare * factors);
    if (spare < 0 && factors < 1) rest = std::max(rest, spare * factors);
    double excess = 0;
    for (LengthShare& share : shares) {
      const double wanted = share.base + (weights > 0 ? rest * share.weight / weights : 0);
      *share.size = std::max(share.min, std::min(wanted, share.max));
      share.excess = *share.size - wanted;
      excess += share.excess;
    }
    if (!(std::abs(excess) > 0)) return;
    std::erase_if(shares, [&](const LengthShare& share) {
      const bool held = excess > 0 ? share.excess > 0 : share.excess < 0;
      if (held) total -= *share.size;
      return held;
    });
  }
}

}  // namespace offstage::renderer
