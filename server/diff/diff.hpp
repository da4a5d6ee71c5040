#pragma once

#include <string>
#include <vector>

#include "renderer/compare/regions.hpp"
#include "server/diff/causes.hpp"
#include "server/diff/diff_input.hpp"

namespace offstage::server {

// What changed between two pictures, and why.
struct Diff {
  renderer::Comparison comparison;
  PixelSize expectedSize;
  PixelSize actualSize;
  size_t regionCount = 0;
  std::vector<renderer::Region> regions;  // The largest.
  std::vector<Cause> causes;              // Only for a mismatch, and if both have a receipt.
  bool firstFrameOnly = false;            // Of an animation.
  // Only for a mismatch, and if both receipts know their drawables. All that touch a region.
  std::optional<std::vector<renderer::Change>> changes;
  std::optional<double> leastSsim;  // What was asked for.
};

// Throws LimitExceeded if the box around both pictures is larger than the two together, and than a
// frame may be.
Diff diffPictures(const DiffInput& expected, const DiffInput& actual,
                  const protocol::Tolerances& tolerances, const Limits& limits);

// Of a picture with itself.
Diff perfectMatch(PixelSize size, const protocol::Tolerances& tolerances);

std::string encodeDiffPicture(const DiffInput& expected, const DiffInput& actual,
                              const Diff& difference, const protocol::Output& output = {});

}  // namespace offstage::server
