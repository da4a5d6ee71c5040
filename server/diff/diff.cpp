#include "server/diff/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "renderer/compare/attribution.hpp"
#include "renderer/compare/diff_picture.hpp"
#include "renderer/image/output/encode.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

constexpr size_t kMostRegions = 100;

std::optional<PixelRect> parseIgnoredRect(std::string_view text) {
  constexpr int kFarthest = 1'000'000'000;
  std::array<int, 4> numbers{};
  if (std::ranges::count(text, ',') != 3) return std::nullopt;
  for (size_t i = 0; i < numbers.size(); ++i) {
    std::string_view part = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    while (part.starts_with(' ')) part.remove_prefix(1);
    const std::optional<int> number = parseNumber(part, i < 2 ? -kFarthest : 1, kFarthest);
    if (!number) return std::nullopt;
    numbers[i] = *number;
  }
  return PixelRect::fromSize(numbers[0], numbers[1], numbers[2], numbers[3]);
}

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

protocol::Tolerances widened(protocol::Tolerances own, const protocol::Tolerances& least) {
  own.tolerance = std::max(own.tolerance, least.tolerance);
  own.maxPixels = std::max(own.maxPixels, least.maxPixels);
  own.pixelmatch = std::max(own.pixelmatch, least.pixelmatch);
  if (least.ssim) own.ssim = std::min(own.ssim.value_or(1), *least.ssim);
  return own;
}

void setTolerance(protocol::Tolerances& tolerances, std::string_view key, std::string_view name,
                  std::string_view text) {
  const auto given = [&](auto value, std::string_view allowed) {
    if (value) return *value;
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} is {}; it takes {}", name, quote(text), allowed));
  };
  if (key == "tolerance") {
    tolerances.tolerance = given(parseNumber(text, 0, 255), "a whole number from 0 to 255");
  } else if (key == "maxPixels") {
    tolerances.maxPixels =
        given(parseNumber<int64_t>(text, 0, INT64_MAX), "a whole number from 0 up");
  } else if (key == "pixelmatch") {
    tolerances.pixelmatch = given(parseNumber(text, 0.0, 1.0), "a threshold from 0 to 1");
  } else if (key == "ssim") {
    tolerances.ssim = given(parseNumber(text, 0.0, 1.0), "a similarity from 0 to 1");
  } else if (key == "ignore") {
    tolerances.ignore.push_back(
        given(parseIgnoredRect(text), "x,y,width,height in whole pixels, with a size above 0"));
  } else {
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} is no parameter; allowed: tolerance, maxPixels, pixelmatch, "
                            "ssim, ignore, response",
                            quote(name)));
  }
}

std::string encodeDiffPicture(const DiffInput& expected, const DiffInput& actual,
                              const Diff& difference, const protocol::Output& output) {
  return renderer::encodeImage(
      renderer::diffPicture(expected.frame.image, actual.frame.image, difference.comparison),
      output);
}

}  // namespace offstage::server
