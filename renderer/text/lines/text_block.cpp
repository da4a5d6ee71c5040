#include "renderer/text/lines/text_block.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "renderer/text/lines/balance.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkPerClusterBroken = 4;
// Shrunk sizes are quarter pixels, so that glyphs drawn for one text serve others.
constexpr double kShrinkStep = 0.25;

void measureBlock(TextBlock& block) {
  block.size = {};
  for (const TextLine& line : block.lines) {
    block.size.width = std::max(block.size.width, line.width * block.scale);
    block.size.height += line.height() * block.scale;
  }
}

struct BlockFitter {
  const LineBreaker& breaker;
  size_t maxLines;
  Size room;
  WorkMeter& work;

  // Stops before a line that has no room, but always keeps the first.
  TextBlock breakAt(double scale) const {
    TextBlock block{.scale = scale};
    double height = 0;
    do {
      const size_t begin = block.lines.empty() ? 0 : block.lines.back().next;
      const TextLine line = breaker.lineFrom(begin, room.width / scale);
      work.charge(kWorkPerClusterBroken * (line.next - begin), "breaking text into lines");
      height += line.height() * scale;
      if (!block.lines.empty() && height > room.height + kFitTolerance) break;
      block.lines.push_back(line);
    } while (!breaker.endsText(block.lines.back()) && block.lines.size() < maxLines);
    block.cut = !breaker.endsText(block.lines.back());
    measureBlock(block);
    return block;
  }

  bool fitsWhole(const TextBlock& block) const {
    return !block.cut && block.size.width <= room.width + kFitTolerance &&
           block.size.height <= room.height + kFitTolerance &&
           std::ranges::none_of(block.lines, &TextLine::splitsWord);
  }

  TextBlock shrink(double size, double minSize) const {
    TextBlock best = breakAt(1);
    if (fitsWhole(best) || !(minSize < size)) return best;
    best = breakAt(minSize / size);
    if (!fitsWhole(best)) return best;
    double fitting = std::floor(minSize / kShrinkStep);
    double tooLarge = std::ceil(size / kShrinkStep);
    for (;;) {
      const double middle = std::floor((fitting + tooLarge) / 2);
      if (middle <= fitting || middle >= tooLarge) return best;
      TextBlock block = breakAt(middle * kShrinkStep / size);
      if (fitsWhole(block)) {
        fitting = middle;
        best = std::move(block);
      } else {
        tooLarge = middle;
      }
    }
  }

  // A tall span that moves to another line can make the block taller than its room.
  void balance(TextBlock& block) const {
    TextBlock balanced = block;
    balanceLines(breaker, balanced.lines, room.width / block.scale, work);
    measureBlock(balanced);
    if (balanced.size.height <= std::max(room.height, block.size.height) + kFitTolerance) {
      block = std::move(balanced);
    }
  }

  void cutLongLines(TextBlock& block) const {
    const double width = room.width / block.scale;
    for (TextLine& line : block.lines) {
      if (line.width <= width + kFitTolerance) continue;
      const size_t next = line.next;
      line = breaker.lastLineFrom(line.begin, width);
      line.next = next;
    }
    measureBlock(block);
  }
};

}  // namespace

TextBlock fitLines(const LineBreaker& breaker, const protocol::Text& text, Size room,
                   WorkMeter& work) {
  const bool shrinks = text.overflow == protocol::TextOverflow::Shrink;
  const bool endsInEllipsis = shrinks || text.overflow == protocol::TextOverflow::Ellipsis;
  if (!endsInEllipsis) room.height = std::numeric_limits<double>::infinity();
  const size_t maxLines = text.maxLines.value_or(std::numeric_limits<int>::max());
  const BlockFitter fitter{breaker, maxLines, room, work};

  const double fontSize = breaker.boxes().textSize;
  const double minSize = std::max(text.minSize.value_or(fontSize / 2), kFitTolerance);
  TextBlock block = shrinks ? fitter.shrink(fontSize, minSize) : fitter.breakAt(1);
  if (text.wrap == protocol::TextWrap::Balance) fitter.balance(block);
  if (text.wrap == protocol::TextWrap::Off && endsInEllipsis) fitter.cutLongLines(block);
  if (block.cut && endsInEllipsis) {
    block.lines.back() = breaker.lastLineFrom(block.lines.back().begin, room.width / block.scale);
    measureBlock(block);
  }
  return block;
}

}  // namespace offstage::renderer
