#pragma once

#include <span>
#include <vector>

#include "renderer/text/lines/line_breaker.hpp"

namespace offstage::renderer {

// A cluster of a line, or its marker.
struct LineItem {
  const Cluster* cluster = nullptr;  // Null for the marker.
  uint32_t span = 0;
  double advance = 0;
};

// Replaces `items` with those of the line, from left to right.
void listLineItems(const LineBreaker& breaker, const TextLine& line, std::vector<LineItem>& items);

// Shares `spare` among the spaces, and the gaps beside ideographs. False if there are none.
bool justify(const ClusteredText& text, std::span<LineItem> items, double spare);

// True for Han, kana, emoji and the signs that go with them.
bool isIdeographic(char32_t character);

}  // namespace offstage::renderer
