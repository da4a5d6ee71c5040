#include "server/base/shard.hpp"

#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace offstage::server {
namespace {

// "a" for "a-0007" or "a-320w", which are names that its frames and widths take. Otherwise empty.
std::string_view withoutFrameOrWidth(std::string_view stem) {
  const bool isWidth = stem.ends_with('w');
  if (isWidth) stem.remove_suffix(1);
  const size_t dash = stem.find_last_not_of("0123456789");
  if (dash == std::string_view::npos || stem[dash] != '-') return {};
  return stem.size() - dash > (isWidth ? 1U : 4U) ? stem.substr(0, dash) : std::string_view();
}

}  // namespace

std::vector<size_t> Shard::shareOf(const std::vector<std::string>& stems) const {
  const std::unordered_set<std::string_view> all(stems.begin(), stems.end());
  std::unordered_map<std::string_view, size_t> turnOfStem;
  size_t turns = 0;
  std::vector<size_t> share;
  for (size_t index = 0; index < stems.size(); ++index) {
    std::string_view root = stems[index];
    for (std::string_view part = withoutFrameOrWidth(root); !part.empty();
         part = withoutFrameOrWidth(part)) {
      if (all.contains(part)) root = part;
    }
    const size_t turn = root.empty() ? turns : turnOfStem.try_emplace(root, turns).first->second;
    if (turn == turns) ++turns;
    if (takesTurn(turn)) share.push_back(index);
  }
  return share;
}

}  // namespace offstage::server
