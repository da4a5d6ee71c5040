#include "renderer/queue/sort.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

void appendSorted(const Frame& frame, GroupId group, std::vector<CommandId>& order) {
  std::span<const Entry> entries = frame.groups[group];
  std::vector<Entry> sorted;
  const auto ranksBefore = [](const Entry& a, const Entry& b) { return a.rank < b.rank; };
  if (!std::is_sorted(entries.begin(), entries.end(), ranksBefore)) {
    sorted = frame.groups[group];
    std::stable_sort(sorted.begin(), sorted.end(), ranksBefore);
    entries = sorted;
  }
  for (const Entry& entry : entries) {
    if (const auto* inner = std::get_if<GroupId>(&entry.item)) {
      appendSorted(frame, *inner, order);
    } else {
      order.push_back(std::get<CommandId>(entry.item));
    }
  }
}

}  // namespace

std::vector<CommandId> sortedCommandsOf(const Frame& frame, TextureId texture) {
  std::vector<CommandId> order;
  if (const auto* painting = std::get_if<Painting>(&frame.textures[texture].content)) {
    appendSorted(frame, painting->group, order);
  }
  return order;
}

DrawOrder sortCommands(const Frame& frame) {
  DrawOrder order(frame.textures.size());
  for (TextureId texture = kFrameTexture; texture < order.nextId(); texture = idAfter(texture)) {
    order[texture] = sortedCommandsOf(frame, texture);
  }
  return order;
}

}  // namespace offstage::renderer
