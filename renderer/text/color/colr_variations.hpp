#pragma once

#include <span>

#include "renderer/support/table_bytes.hpp"

namespace offstage::renderer {

// How far the numbers of a COLR table move at one place in a variable font's design space.
class ColrVariations {
 public:
  static constexpr size_t kMostSteps = 10'000'000;

  // `coordinates` are normalised, in units of 1/16384.
  ColrVariations(TableBytes colr, std::span<const int> coordinates);

  // In the units of the field. `steps` grows by the numbers read; from kMostSteps on, the
  // result is not to be used.
  double delta(uint32_t index, size_t& steps) const;

 private:
  double regionWeight(uint32_t region, size_t& steps) const;

  TableBytes indexMap_;
  TableBytes store_;
  std::span<const int> coordinates_;
};

}  // namespace offstage::renderer
