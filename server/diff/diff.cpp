#include "server/diff/diff.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "renderer/compare/attribution.hpp"
#include "renderer/compare/diff_picture.hpp"
#include "renderer/image/output/encode.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

constexpr size_t kMostRegions = 100;
constexpr size_t kMostRegionLines = 5;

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

std::string headlineOf(const Diff& difference) {
  const renderer::Comparison& comparison = difference.comparison;
  const auto [expected, actual] = std::pair(difference.expectedSize, difference.actualSize);
  const int64_t count = comparison.differentPixels;
  const std::string differ =
      count == 1 ? "1 pixel differs" : fmt::format("{} pixels differ", count);
  if (expected != actual) {
    return fmt::format("the size is {}x{}, but {}x{} was expected; {}", actual.width, actual.height,
                       expected.width, expected.height, differ);
  }
  if (comparison.maxDelta == 0) return "the pictures match";
  if (comparison.match) {
    return fmt::format("the pictures match within the tolerance: {}, and channels by up to {}",
                       differ, comparison.maxDelta);
  }
  const double percent = 100.0 * count / actual.area();
  return fmt::format("{} ({}%) by up to {}, in {}", differ,
                     percent < 0.01 ? "<0.01" : fmt::format("{:.3g}", percent), comparison.maxDelta,
                     countOf(difference.regionCount, "region"));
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
  result.regions.resize(std::min(result.regionCount, kMostRegions));
  renderer::attributeRegions(result.regions, result.comparison, actual.frame.trace);
  if (!result.comparison.match && expected.receipt && actual.receipt) {
    result.causes = causesBetween(*expected.receipt, *actual.receipt);
  }
  result.firstFrameOnly = expected.animated || actual.animated;
  return result;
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
  } else if (key == "ignore") {
    tolerances.ignore.push_back(
        given(parseIgnoredRect(text), "x,y,width,height in whole pixels, with a size above 0"));
  } else {
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} is no parameter; allowed: tolerance, maxPixels, pixelmatch, "
                            "ignore, response",
                            quote(name)));
  }
}

std::string toJson(const Diff& difference) {
  using Value = nlohmann::ordered_json;
  Value regions = Value::array();
  for (const auto& [bounds, pixels, ids] : difference.regions) {
    regions.push_back({{"x", bounds.left},
                       {"y", bounds.top},
                       {"width", bounds.width()},
                       {"height", bounds.height()},
                       {"pixels", pixels},
                       {"ids", ids}});
  }
  Value causes = Value::array();
  for (const auto& [kind, name, detail] : difference.causes) {
    causes.push_back(
        {{"kind", kind}, {"name", name.empty() ? Value() : Value(name)}, {"detail", detail}});
  }
  const auto sides = [](PixelSize size) {
    return Value{{"width", size.width}, {"height", size.height}};
  };
  Value report{{"match", difference.comparison.match},
               {"differentPixels", difference.comparison.differentPixels},
               {"maxDelta", difference.comparison.maxDelta},
               {"expected", sides(difference.expectedSize)},
               {"actual", sides(difference.actualSize)},
               {"regionCount", difference.regionCount},
               {"regions", regions},
               {"causes", causes}};
  if (difference.firstFrameOnly) report["firstFrameOnly"] = true;
  return report.dump(-1, ' ', false, Value::error_handler_t::replace);
}

Finding describe(const Diff& difference) {
  Finding finding{headlineOf(difference)};
  std::vector<std::string>& lines = finding.details;
  const size_t shown = std::min(difference.regions.size(), kMostRegionLines);
  for (const auto& [bounds, pixels, ids] : std::span(difference.regions).first(shown)) {
    lines.push_back(fmt::format("{}x{} at {},{}{}{}", bounds.width(), bounds.height(), bounds.left,
                                bounds.top, ids.empty() ? "" : ": ", fmt::join(ids, ", ")));
  }
  if (difference.regionCount > shown) {
    lines.push_back("and " + countOf(difference.regionCount - shown, "smaller region"));
  }
  for (const Cause& cause : difference.causes) lines.push_back(cause.detail);
  if (difference.firstFrameOnly) lines.emplace_back("only the first frame was compared");
  return finding;
}

std::string encodeDiffPicture(const DiffInput& expected, const DiffInput& actual,
                              const Diff& difference, const protocol::Output& output) {
  return renderer::encodeImage(
      renderer::diffPicture(expected.frame.image, actual.frame.image, difference.comparison),
      output);
}

}  // namespace offstage::server
