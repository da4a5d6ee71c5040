#include "renderer/layout/axis/spacing.hpp"

namespace offstage::renderer {

Spacing justifyItems(protocol::LayoutJustify justify, size_t count, double spare) {
  using enum protocol::LayoutJustify;
  const auto items = static_cast<double>(count);
  if (justify == Center) return {spare / 2};
  if (justify == End) return {spare};
  if (spare <= 0 || count == 0) return {};
  if (justify == SpaceBetween && count > 1) return {0, spare / (items - 1)};
  if (justify == SpaceAround) return {spare / items / 2, spare / items};
  if (justify == SpaceEvenly) return {spare / (items + 1), spare / (items + 1)};
  return {};
}

double alignItem(protocol::LayoutAlign align, const Margins& margins, double length, double room) {
  const double spare = room - margins.total() - length;
  if (!margins.before) return std::max(0.0, spare) / margins.autoCount();
  if (margins.after && align == protocol::LayoutAlign::Center) return *margins.before + spare / 2;
  if (margins.after && align == protocol::LayoutAlign::End) return *margins.before + spare;
  return *margins.before;
}

}  // namespace offstage::renderer
