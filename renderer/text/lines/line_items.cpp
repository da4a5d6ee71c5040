#include "renderer/text/lines/line_items.hpp"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace offstage::renderer {
namespace {

void putInVisualOrder(std::vector<LineItem>& items) {
  std::vector<UBiDiLevel> levels;
  levels.reserve(items.size());
  for (const LineItem& item : items) levels.push_back(item.cluster->bidiLevel);
  std::vector<int32_t> order(items.size());
  ubidi_reorderVisual(levels.data(), levels.size(), order.data());
  const std::vector<LineItem> logical = items;
  for (size_t i = 0; i < items.size(); ++i) items[i] = logical[order[i]];
}

char32_t characterOf(const ClusteredText& text, const LineItem& item) {
  return item.cluster != nullptr ? baseOf(text.charactersOf(*item.cluster)) : 0;
}

}  // namespace

bool isIdeographic(char32_t character) {
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  UErrorCode status = U_ZERO_ERROR;
  return (width == U_EA_WIDE || width == U_EA_FULLWIDTH) &&
         uscript_getScript(character, &status) != USCRIPT_HANGUL;
}

void listLineItems(const LineBreaker& breaker, const TextLine& line, std::vector<LineItem>& items) {
  const std::vector<Cluster>& clusters = breaker.text().clusters;
  items.clear();
  items.reserve(line.end - line.begin + 1);
  bool mixed = false;
  double x = 0;
  for (size_t i = line.begin; i < line.end; ++i) {
    x += breaker.paddingAt(i, line.begin);
    items.emplace_back() = {&clusters[i], clusters[i].span, advanceAt(clusters[i], x)};
    x += items.back().advance;
    mixed |= clusters[i].bidiLevel != 0;
  }
  if (mixed) putInVisualOrder(items);
  if (line.marker == nullptr) return;
  items.insert(clusters[line.begin].inRightToLeftParagraph ? items.begin() : items.end(),
               {nullptr, line.marker->span, line.marker->advance});
}

bool justify(const ClusteredText& text, std::span<LineItem> items, double spare) {
  // What comes before a tab stays, so that the tab still ends at its stop.
  const Cluster* lastTab = nullptr;
  for (const LineItem& item : items) {
    if (characterOf(text, item) == U'\t' && (lastTab == nullptr || item.cluster > lastTab)) {
      lastTab = item.cluster;
    }
  }
  std::vector<LineItem*> stretched;
  for (size_t i = 0; i < items.size(); ++i) {
    const Cluster* cluster = items[i].cluster;
    if (cluster == nullptr || (lastTab != nullptr && cluster <= lastTab)) continue;
    const char32_t character = characterOf(text, items[i]);
    const bool besideIdeograph =
        i + 1 < items.size() && items[i + 1].advance > 0 &&
        (isIdeographic(character) || isIdeographic(characterOf(text, items[i + 1])));
    if (character == U' ' || character == U'\u00A0' || besideIdeograph) {
      stretched.push_back(&items[i]);
    }
  }
  for (LineItem* item : stretched) item->advance += spare / stretched.size();
  return !stretched.empty();
}

}  // namespace offstage::renderer
