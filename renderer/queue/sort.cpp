#include "renderer/queue/sort.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

void appendSorted(const Frame& frame, GroupId group, std::vector<CommandId>& order) {
  std::vector<Entry> entries = frame.groups[group];
  const auto ranksBefore = [](const Entry& a, const Entry& b) { return a.rank < b.rank; };
  if (!std::is_sorted(entries.begin(), entries.end(), ranksBefore)) {
    std::stable_sort(entries.begin(), entries.end(), ranksBefore);
  }
  for (const Entry& entry : entries) {
    if (entry.isGroup) {
      appendSorted(frame, entry.index, order);
    } else {
      order.push_back(entry.index);
    }
  }
}

}  // namespace

DrawOrder sortCommands(const Frame& frame) {
  DrawOrder order(frame.textures.size());
  for (size_t texture = 0; texture < order.size(); ++texture) {
    if (const auto* painting = std::get_if<Painting>(&frame.textures[texture].content)) {
      appendSorted(frame, painting->group, order[texture]);
    }
  }
  return order;
}

}  // namespace offstage::renderer
