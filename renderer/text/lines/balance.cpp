#include "renderer/text/lines/balance.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace offstage::renderer {
namespace {

constexpr size_t kMostBalancedLines = 6;  // As in Chromium.
// The search takes time in the square of this.
constexpr size_t kMostBalancedClusters = 2000;
constexpr double kWorkPerClusterBalanced = 4;

// The best lines that end at some cluster: the fewest, and of those the most even.
struct Breaking {
  size_t lines = std::numeric_limits<size_t>::max();
  double unevenness = 0;
  TextLine last;
};

// The square of the room that is left, and a price for a hyphen, which is worth some of that.
double unevennessOf(const TextLine& line, double width, double fontSize) {
  const double spare = width - line.width;
  return spare * spare + (line.marker != nullptr ? 2 * width * fontSize : 0);
}

void balanceParagraph(const LineBreaker& breaker, std::span<TextLine> lines, double width,
                      WorkMeter& work) {
  const size_t begin = lines.front().begin;
  const size_t end = lines.back().next;
  if (end - begin > kMostBalancedClusters) return;
  std::vector<Breaking> best(end - begin + 1);
  best.front().lines = 0;
  std::vector<TextLine> choices;
  for (size_t start = begin; start < end; ++start) {
    const Breaking& before = best[start - begin];
    if (before.lines >= lines.size()) continue;
    breaker.listLinesFrom(start, width, choices);
    work.charge(kWorkPerClusterBalanced * (choices.back().next - start), "balancing lines");
    for (const TextLine& line : choices) {
      Breaking& after = best[line.next - begin];
      const double unevenness =
          before.unevenness + unevennessOf(line, width, breaker.boxes().textSize);
      // Of equals the later wins, which makes the upper line the longer.
      if (std::pair(before.lines + 1, unevenness - kFitTolerance) <=
          std::pair(after.lines, after.unevenness)) {
        after = {before.lines + 1, unevenness, line};
      }
    }
  }
  if (best.back().lines != lines.size()) return;
  for (size_t next = end; next > begin;) {
    const Breaking& chosen = best[next - begin];
    lines[chosen.lines - 1] = breaker.withHeight(chosen.last);
    next = chosen.last.begin;
  }
}

}  // namespace

void balanceLines(const LineBreaker& breaker, std::span<TextLine> lines, double width,
                  WorkMeter& work) {
  for (;;) {
    const auto last = std::ranges::find(lines, false, &TextLine::wraps);
    if (last == lines.end()) return;
    const size_t count = last - lines.begin() + 1;
    if (count > 1 && count <= kMostBalancedLines) {
      balanceParagraph(breaker, lines.first(count), width, work);
    }
    lines = lines.subspan(count);
  }
}

}  // namespace offstage::renderer
