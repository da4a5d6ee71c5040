#include "server/diff/receipt_drawables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "protocol/json/values.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

constexpr size_t kMostDrawableBytes = 64 << 10;
constexpr size_t kLongestDrawableName = 200;
constexpr size_t kShortestDrawableEntry = 18;

std::string entryOf(const Footprint& footprint) {
  const auto& [name, bounds, digest, appearance] = footprint;
  return nlohmann::json{name,   bounds.left, bounds.top, bounds.width(), bounds.height(),
                        digest, appearance}
      .dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

int64_t readWithin(const protocol::Json& value, double least, double most) {
  return static_cast<int64_t>(protocol::readNumberIn(value, {least, most}));
}

Footprint readFootprint(const protocol::Json& entry) {
  constexpr double kFarthest = 1 << 28;
  const auto items = protocol::readArray(entry, "a drawable");
  if (items.size() < 7) protocol::failType(entry, "a name, bounds and two digests");
  const auto place = [&](size_t at) { return readWithin(items[at], -kFarthest, kFarthest); };
  const auto side = [&](size_t at) { return readWithin(items[at], 1, kFarthest); };
  const auto digest = [&](size_t at) {
    return static_cast<uint32_t>(readWithin(items[at], 0, UINT32_MAX));
  };
  return {shortened(protocol::readString(items[0]), kLongestDrawableName),
          PixelRect::fromSize(place(1), place(2), side(3), side(4)), digest(5), digest(6)};
}

}  // namespace

ReceiptDrawables drawablesOf(std::vector<Footprint> footprints) {
  for (Footprint& one : footprints) one.name = shortened(one.name, kLongestDrawableName);
  return {std::move(footprints)};
}

std::string drawableMembers(const ReceiptDrawables& drawables) {
  const std::vector<Footprint>& all = drawables.listed;
  std::vector<size_t> ranking(all.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(), [&](size_t index) {
    return std::pair(all[index].hasId(), all[index].bounds.area());
  });
  std::map<size_t, std::string> entries;
  size_t bytes = 0;
  for (const size_t index : ranking) {
    std::string entry = entryOf(all[index]);
    bytes += entry.size() + 1;
    if (bytes > kMostDrawableBytes) break;
    entries[index] = std::move(entry);
  }
  std::string list;
  for (const auto& [index, entry] : entries) list += (list.empty() ? "" : ",") + entry;
  return fmt::format(R"("drawables":[{}],"unlisted":{})", list,
                     drawables.unlisted + all.size() - entries.size());
}

ReceiptDrawables readDrawables(const protocol::Json& list, const protocol::Json& unlisted) {
  const auto entries = protocol::readArray(list, "drawables");
  if (entries.size() > kMostDrawableBytes / kShortestDrawableEntry) {
    protocol::failType(list, "fewer drawables");
  }
  ReceiptDrawables drawables{.unlisted = static_cast<size_t>(readWithin(unlisted, 0, UINT32_MAX))};
  for (const protocol::Json& entry : entries) drawables.listed.push_back(readFootprint(entry));
  return drawables;
}

std::vector<renderer::Change> knownChanges(const ReceiptDrawables& before,
                                           const ReceiptDrawables& now) {
  std::vector<renderer::Change> changes = renderer::changesBetween(before.listed, now.listed);
  std::erase_if(changes, [&](const renderer::Change& change) {
    return (!change.before && before.unlisted > 0) || (!change.after && now.unlisted > 0);
  });
  return changes;
}

}  // namespace offstage::server
