#include "server/diff/diff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/compare/attribution.hpp"
#include "renderer/compare/diff_picture.hpp"
#include "renderer/image/output/encode.hpp"

namespace offstage::server {
namespace {

constexpr size_t kMostRegions = 100;

// With the same inputs no drawable has changed, though another release may use other commands.
std::optional<std::vector<renderer::Change>> changesOf(const Receipt& before, const Receipt& now) {
  if (!before.drawables || !now.drawables) return std::nullopt;
  if (haveSameInputs(before, now)) return std::vector<renderer::Change>();
  return knownChanges(*before.drawables, *now.drawables);
}

}  // namespace

Diff diffPictures(const DiffInput& expected, const DiffInput& actual,
                  const protocol::Tolerances& tolerances, const Limits& limits) {
  Diff result{.expectedSize = expected.frame.image.size(), .actualSize = actual.frame.image.size()};
  const PixelSize both = renderer::sizeAround(result.expectedSize, result.actualSize);
  // One wide and one tall picture span far more pixels than they have, and all get a mark.
  const int64_t held = result.expectedSize.area() + result.actualSize.area();
  if (both.area() > std::max(held, limits.maxFramePixels)) {
    throw limitError(
        Limit::FramePixels,
        fmt::format("the pictures together span {}x{}, which is {} pixels; the limit is {} "
                    "(<limit>)",
                    both.width, both.height, both.area(), limits.maxFramePixels));
  }
  result.comparison = renderer::compareImages(expected.frame.image, actual.frame.image, tolerances);
  result.regions = renderer::findRegions(result.comparison);
  result.regionCount = result.regions.size();
  if (!result.comparison.match && expected.receipt && actual.receipt) {
    result.causes = causesBetween(*expected.receipt, *actual.receipt);
    result.changes = changesOf(*expected.receipt, *actual.receipt);
  }
  std::span<const renderer::Change> changes;
  if (result.changes) {
    renderer::keepVisible(*result.changes, result.regions);
    changes = *result.changes;
  }
  result.regions.resize(std::min(result.regionCount, kMostRegions));
  renderer::attributeRegions(result.regions, result.comparison, actual.frame.trace, changes);
  result.leastSsim = tolerances.ssim;
  result.firstFrameOnly = expected.animated || actual.animated;
  return result;
}

Diff perfectMatch(PixelSize size, const protocol::Tolerances& tolerances) {
  Diff result{.expectedSize = size, .actualSize = size, .leastSsim = tolerances.ssim};
  if (tolerances.ssim) result.comparison.worst = {.ssim = 1};
  return result;
}

std::string encodeDiffPicture(const DiffInput& expected, const DiffInput& actual,
                              const Diff& difference, const protocol::Output& output) {
  return renderer::encodeImage(
      renderer::diffPicture(expected.frame.image, actual.frame.image, difference.comparison),
      output);
}

}  // namespace offstage::server
