#include "renderer/text/color/colr_table.hpp"

namespace offstage::renderer {
namespace {

// The last of the sorted records whose leading glyph number is not above `glyph`, or empty.
TableBytes recordUpTo(TableBytes records, uint64_t count, uint64_t size, uint32_t glyph) {
  uint64_t low = 0;
  for (uint64_t high = count; low < high;) {
    const uint64_t middle = (low + high) / 2;
    if (records.number(middle * size, 2) <= glyph) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low == 0 ? TableBytes() : records.from((low - 1) * size);
}

}  // namespace

TableBytes ColrTable::version1List(size_t offset) const {
  return colr_.empty() || colr_.number(0, 2) == 0 ? TableBytes() : colr_.follow(offset, 4);
}

ColrTable::PlainLayers ColrTable::layersOf(uint32_t glyph) const {
  if (colr_.empty()) return {};
  const TableBytes record = recordUpTo(colr_.follow(4, 4), colr_.number(2, 2), 6, glyph);
  if (record.empty() || record.number(0, 2) != glyph) return {};
  return {colr_.follow(8, 4).from(uint64_t{4} * record.number(2, 2)), record.number(4, 2)};
}

TableBytes ColrTable::paintOf(uint32_t glyph) const {
  const TableBytes list = version1List(14);
  if (list.empty()) return list;
  const TableBytes record = recordUpTo(list.from(4), list.number(0, 4), 6, glyph);
  if (record.empty() || record.number(0, 2) != glyph) return {};
  return list.from(record.number(2, 4));
}

TableBytes ColrTable::clipBoxOf(uint32_t glyph) const {
  const TableBytes list = version1List(22);
  if (list.empty()) return list;
  const TableBytes record = recordUpTo(list.from(5), list.number(1, 4), 7, glyph);
  if (record.empty() || record.number(2, 2) < glyph) return {};
  return list.from(record.number(4, 3));
}

TableBytes ColrTable::layer(uint64_t index) const {
  const TableBytes list = version1List(18);
  if (index >= list.number(0, 4)) throw DamagedTable{};
  return list.follow(4 + 4 * index, 4);
}

std::optional<Color> ColrTable::color(uint32_t index) const {
  if (cpal_.empty() || index >= cpal_.number(2, 2)) return std::nullopt;
  const TableBytes bgra = cpal_.follow(8, 4).from(uint64_t{4} * (cpal_.number(12, 2) + index));
  const auto channel = [&](size_t i) { return static_cast<float>(bgra.number(i, 1)) / 255; };
  return Color{channel(2), channel(1), channel(0), channel(3)};
}

}  // namespace offstage::renderer
