#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "protocol/base/place.hpp"

namespace offstage::protocol {

// How far two pictures may differ and still match.
struct Tolerances {
  int tolerance = 0;  // The largest difference in a channel that does not count.
  int64_t maxPixels = 0;
  std::optional<double> pixelmatch;  // Only pixels that pixelmatch counts at this threshold count.
  std::vector<PixelRect> ignore;
  std::optional<double> ssim;  // A picture also matches if its worst block has this mean SSIM.
};

// The range of one count in the stats of every frame.
struct StatBudget {
  std::string path;  // A JSON Pointer into the stats record.
  double min = 0;
  double max = std::numeric_limits<double>::infinity();
};

// A document that is written in place, or the path of a file.
struct DocumentReference {
  Place place;
  std::string_view path;  // Empty for one that is written in place.
};

// A document's `expect`, which only `offstage test` acts on.
struct Expectation {
  Tolerances tolerances;
  std::optional<DocumentReference> peer;  // `sameAs` or `differsFrom`, in place of a golden.
  bool mustDiffer = false;                // The peer is `differsFrom`.
  std::vector<StatBudget> stats;
};

}  // namespace offstage::protocol
