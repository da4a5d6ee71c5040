#include "server/diff/diff_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

using DiffValue = nlohmann::ordered_json;

constexpr size_t kMostListedChanges = 100;
constexpr size_t kMostLinesOfAKind = 5;

template <typename T>
std::span<const T> firstOf(const std::vector<T>& items, size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

DiffValue valueOf(const std::optional<PixelRect>& rect) {
  if (!rect) return {};
  return {
      {"x", rect->left}, {"y", rect->top}, {"width", rect->width()}, {"height", rect->height()}};
}

DiffValue valueOf(const std::vector<renderer::Change>& changes) {
  DiffValue list = DiffValue::array();
  for (const auto& [kind, name, before, after] : firstOf(changes, kMostListedChanges)) {
    list.push_back({{"kind", nameOf(kind)},
                    {"name", name},
                    {"before", valueOf(before)},
                    {"after", valueOf(after)}});
  }
  return list;
}

std::string textOf(const PixelRect& rect) {
  return fmt::format("{}x{} at {},{}", rect.width(), rect.height(), rect.left, rect.top);
}

std::string lineOf(const renderer::Change& change) {
  const auto& [kind, name, before, after] = change;
  if (!before) return fmt::format("{} appeared: {}", name, textOf(*after));
  if (!after) return fmt::format("{} was removed: {}", name, textOf(*before));
  if (kind == renderer::Change::Kind::Moved) {
    return fmt::format("{} moved from {},{} to {},{}", name, before->left, before->top, after->left,
                       after->top);
  }
  if (kind == renderer::Change::Kind::Reordered) return name + " is drawn in another order";
  if (before == after) return name + " changed";
  return fmt::format("{} changed from {} to {}", name, textOf(*before), textOf(*after));
}

// Rounded down, so that a picture that fails never shows the number that it needed.
std::string lineOf(const renderer::Similarity& worst, double least) {
  return fmt::format("the worst block, {}, has an SSIM of {:.4f}; {} passes", textOf(worst.block),
                     std::floor(worst.ssim * 1e4) / 1e4, least);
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

std::string toJson(const Diff& difference) {
  DiffValue regions = DiffValue::array();
  for (const auto& [bounds, pixels, ids] : difference.regions) {
    regions.emplace_back(valueOf(bounds)).update({{"pixels", pixels}, {"ids", ids}});
  }
  DiffValue causes = DiffValue::array();
  for (const auto& [kind, name, detail] : difference.causes) {
    causes.push_back({{"kind", kind},
                      {"name", name.empty() ? DiffValue() : DiffValue(name)},
                      {"detail", detail}});
  }
  const auto sides = [](PixelSize size) {
    return DiffValue{{"width", size.width}, {"height", size.height}};
  };
  DiffValue report{{"match", difference.comparison.match},
                   {"differentPixels", difference.comparison.differentPixels},
                   {"maxDelta", difference.comparison.maxDelta},
                   {"expected", sides(difference.expectedSize)},
                   {"actual", sides(difference.actualSize)},
                   {"regionCount", difference.regionCount},
                   {"regions", regions},
                   {"causes", causes}};
  if (difference.comparison.worst) report["ssim"] = difference.comparison.worst->ssim;
  if (difference.changes) {
    report["changeCount"] = difference.changes->size();
    report["changes"] = valueOf(*difference.changes);
  }
  if (difference.firstFrameOnly) report["firstFrameOnly"] = true;
  return report.dump(-1, ' ', false, DiffValue::error_handler_t::replace);
}

Finding describe(const Diff& difference) {
  Finding finding{headlineOf(difference)};
  std::vector<std::string>& lines = finding.details;
  const auto countRest = [&](size_t count, std::string_view noun) {
    if (count <= kMostLinesOfAKind) return;
    lines.push_back("and " + countOf(count - kMostLinesOfAKind, noun));
  };
  const std::optional<renderer::Similarity>& worst = difference.comparison.worst;
  if (worst && worst->ssim < 1 && !worst->block.empty()) {
    lines.push_back(lineOf(*worst, difference.leastSsim.value()));
  }
  for (const auto& [bounds, pixels, ids] : firstOf(difference.regions, kMostLinesOfAKind)) {
    lines.push_back(
        fmt::format("{}{}{}", textOf(bounds), ids.empty() ? "" : ": ", fmt::join(ids, ", ")));
  }
  countRest(difference.regionCount, "smaller region");
  if (difference.changes) {
    for (const renderer::Change& change : firstOf(*difference.changes, kMostLinesOfAKind)) {
      lines.push_back(lineOf(change));
    }
    countRest(difference.changes->size(), "more drawable");
  }
  for (const Cause& cause : difference.causes) lines.push_back(cause.detail);
  if (difference.firstFrameOnly) lines.emplace_back("only the first frame was compared");
  return finding;
}

}  // namespace offstage::server
