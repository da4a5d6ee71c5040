#include "renderer/compare/changes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace offstage::renderer {
namespace {

// What two footprints must share to be taken for one drawable.
struct Likeness {
  enum class Name { Any, Id, IdOrPointer };  // With Id, all that have none are alike.
  enum class Drawing { Any, Appearance, Same };
  enum class Extent { Any, Width, Height, NearSize, Size, Bounds };

  Name name;
  Drawing drawing;
  Extent extent;
  bool needsId = false;
};

using Name = Likeness::Name;
using Drawing = Likeness::Drawing;
using Extent = Likeness::Extent;

// The surest first.
constexpr auto kLikenesses = std::to_array<Likeness>({
    {Name::IdOrPointer, Drawing::Same, Extent::Any},
    {Name::Id, Drawing::Same, Extent::Any},
    {Name::IdOrPointer, Drawing::Appearance, Extent::Size},
    {Name::Id, Drawing::Appearance, Extent::Size},
    {Name::IdOrPointer, Drawing::Appearance, Extent::NearSize},
    {Name::Id, Drawing::Appearance, Extent::NearSize},
    {Name::IdOrPointer, Drawing::Any, Extent::Bounds},
    {Name::IdOrPointer, Drawing::Any, Extent::Any, true},
    {Name::Any, Drawing::Same, Extent::Bounds},  // It has a new id.
    {Name::Id, Drawing::Any, Extent::Bounds},
    {Name::Id, Drawing::Appearance, Extent::Height},  // A row gave it another width.
    {Name::Id, Drawing::Appearance, Extent::Width},   // A column, another height.
    {Name::IdOrPointer, Drawing::Any, Extent::Any},
});

// A name, a digest, a corner, a width and a height.
using LikenessKey = std::tuple<std::string_view, uint32_t, int, int, int, int>;
using UnpairedFootprints = std::multimap<LikenessKey, size_t>;  // Equal keys stay in their order.

LikenessKey keyOf(const Footprint& one, const Likeness& likeness) {
  LikenessKey key;
  auto& [name, digest, x, y, width, height] = key;
  if (likeness.name == Name::IdOrPointer || (likeness.name == Name::Id && one.hasId())) {
    name = one.name;
  }
  if (likeness.drawing == Drawing::Same) digest = one.digest;
  if (likeness.drawing == Drawing::Appearance) digest = one.appearance;
  if (likeness.extent == Extent::Bounds) {
    x = one.bounds.left;
    y = one.bounds.top;
  }
  if (likeness.extent == Extent::Any) return key;
  if (likeness.extent != Extent::Height) width = one.bounds.width();
  if (likeness.extent != Extent::Width) height = one.bounds.height();
  return key;
}

std::optional<size_t> takeLike(const Footprint& one, const Likeness& likeness,
                               UnpairedFootprints& unpaired) {
  if (likeness.needsId && !one.hasId()) return std::nullopt;
  const int slack = likeness.extent == Extent::NearSize ? 1 : 0;
  const auto [name, digest, x, y, width, height] = keyOf(one, likeness);
  auto first = unpaired.end();
  for (int wider = -slack; wider <= slack; ++wider) {
    for (int higher = -slack; higher <= slack; ++higher) {
      const auto [found, end] =
          unpaired.equal_range({name, digest, x, y, width + wider, height + higher});
      if (found != end && (first == unpaired.end() || found->second < first->second)) first = found;
    }
  }
  if (first == unpaired.end()) return std::nullopt;
  return unpaired.extract(first).mapped();
}

// For each of `after`, which of `before` it was, or null.
std::vector<const Footprint*> pairUp(std::span<const Footprint> before,
                                     std::span<const Footprint> after, std::vector<bool>& taken) {
  std::vector<const Footprint*> earlier(after.size());
  for (const Likeness& likeness : kLikenesses) {
    UnpairedFootprints unpaired;
    for (size_t i = 0; i < before.size(); ++i) {
      if (!taken[i]) unpaired.emplace(keyOf(before[i], likeness), i);
    }
    for (size_t i = 0; i < after.size() && !unpaired.empty(); ++i) {
      if (earlier[i] != nullptr) continue;
      if (const std::optional<size_t> index = takeLike(after[i], likeness, unpaired)) {
        earlier[i] = &before[*index];
        taken[*index] = true;
      }
    }
  }
  return earlier;
}

// Marks the fewest drawables that must have changed places, among those that draw the same as
// before. They are the ones outside the longest sequence that is still in its old order.
std::vector<bool> reorderedOf(std::span<const Footprint> after,
                              const std::vector<const Footprint*>& earlier) {
  constexpr size_t kNone = SIZE_MAX;
  std::vector<bool> reordered(after.size());
  std::vector<size_t> previous(after.size(), kNone);
  std::vector<size_t> ends;  // For each length, the last of the sequence that ends earliest.
  for (size_t i = 0; i < after.size(); ++i) {
    if (earlier[i] == nullptr || earlier[i]->digest != after[i].digest) continue;
    reordered[i] = true;
    const auto end =
        std::ranges::lower_bound(ends, earlier[i], {}, [&](size_t at) { return earlier[at]; });
    if (end != ends.begin()) previous[i] = *(end - 1);
    if (end == ends.end()) {
      ends.push_back(i);
    } else {
      *end = i;
    }
  }
  for (size_t i = ends.empty() ? kNone : ends.back(); i != kNone; i = previous[i]) {
    reordered[i] = false;
  }
  return reordered;
}

// Between pixels, a shape covers one more row or column than on them.
bool isShifted(const PixelRect& from, const PixelRect& to) {
  const auto sameWay = [](int64_t first, int64_t second) { return first * second > 0; };
  return std::abs(to.width() - from.width()) <= 1 && std::abs(to.height() - from.height()) <= 1 &&
         (sameWay(to.left - from.left, to.right - from.right) ||
          sameWay(to.top - from.top, to.bottom - from.bottom));
}

}  // namespace

std::string_view nameOf(Change::Kind kind) {
  constexpr std::array kNames{"moved", "reordered", "changed", "appeared", "removed"};
  return kNames.at(static_cast<size_t>(kind));
}

std::vector<Change> changesBetween(std::span<const Footprint> before,
                                   std::span<const Footprint> after) {
  using enum Change::Kind;
  std::vector<bool> taken(before.size());
  const std::vector<const Footprint*> earlier = pairUp(before, after, taken);
  const std::vector<bool> reordered = reorderedOf(after, earlier);
  std::vector<Change> changes;
  for (size_t i = 0; i < after.size(); ++i) {
    const Footprint* old = earlier[i];
    const Footprint& now = after[i];
    if (old == nullptr) {
      changes.push_back({Appeared, now.name, std::nullopt, now.bounds});
    } else if (old->digest != now.digest) {
      const bool moved = old->appearance == now.appearance && isShifted(old->bounds, now.bounds);
      changes.push_back({moved ? Moved : Changed, now.name, old->bounds, now.bounds});
    } else if (reordered[i]) {
      changes.push_back({Reordered, now.name, old->bounds, now.bounds});
    }
  }
  for (size_t i = 0; i < before.size(); ++i) {
    if (!taken[i]) changes.push_back({Removed, before[i].name, before[i].bounds});
  }
  return changes;
}

}  // namespace offstage::renderer
