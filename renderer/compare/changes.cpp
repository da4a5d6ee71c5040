#include "renderer/compare/changes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace offstage::renderer {
namespace {

// What two footprints must share to be taken for one drawable.
using Likeness = std::tuple<std::string_view, uint32_t, std::array<int, 4>>;
using LikenessOf = std::optional<Likeness> (*)(const Footprint&);

std::string_view idOf(const Footprint& one) {
  return one.hasId() ? std::string_view(one.name) : std::string_view();
}

std::optional<Likeness> likeness(std::string_view name, uint32_t digest = 0,
                                 const PixelRect& rect = {}) {
  return Likeness{name, digest, {rect.left, rect.top, rect.right, rect.bottom}};
}

PixelRect atOrigin(const PixelRect& rect) { return rect.moved(-rect.left, -rect.top); }

// The surest first.
constexpr std::array<LikenessOf, 9> kLikenesses{
    [](const Footprint& one) { return likeness(one.name, one.digest); },
    [](const Footprint& one) { return likeness(idOf(one), one.digest); },
    [](const Footprint& one) { return likeness(one.name, one.appearance, atOrigin(one.bounds)); },
    [](const Footprint& one) { return likeness(idOf(one), one.appearance, atOrigin(one.bounds)); },
    [](const Footprint& one) { return likeness(one.name, 0, one.bounds); },
    [](const Footprint& one) { return one.hasId() ? likeness(one.name) : std::nullopt; },
    [](const Footprint& one) { return likeness({}, one.digest, one.bounds); },  // A new id.
    [](const Footprint& one) { return likeness(idOf(one), 0, one.bounds); },
    [](const Footprint& one) { return likeness(one.name); },
};

// For each of `after`, which of `before` it was, or null.
std::vector<const Footprint*> pairUp(std::span<const Footprint> before,
                                     std::span<const Footprint> after, std::vector<bool>& taken) {
  std::vector<const Footprint*> earlier(after.size());
  for (const LikenessOf likenessOf : kLikenesses) {
    std::multimap<Likeness, size_t> free;  // Equal keys stay in their order.
    for (size_t i = 0; i < before.size(); ++i) {
      if (const auto key = likenessOf(before[i]); key && !taken[i]) free.emplace(*key, i);
    }
    for (size_t i = 0; i < after.size(); ++i) {
      const std::optional<Likeness> key = earlier[i] ? std::nullopt : likenessOf(after[i]);
      const auto found = key ? free.lower_bound(*key) : free.end();
      if (found == free.end() || found->first != *key) continue;
      earlier[i] = &before[found->second];
      taken[found->second] = true;
      free.erase(found);
    }
  }
  return earlier;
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
  constexpr std::array kNames{"moved", "changed", "appeared", "removed"};
  return kNames.at(static_cast<size_t>(kind));
}

std::vector<Change> changesBetween(std::span<const Footprint> before,
                                   std::span<const Footprint> after) {
  using enum Change::Kind;
  std::vector<bool> taken(before.size());
  const std::vector<const Footprint*> earlier = pairUp(before, after, taken);
  std::vector<Change> changes;
  for (size_t i = 0; i < after.size(); ++i) {
    const Footprint* old = earlier[i];
    const Footprint& now = after[i];
    if (old == nullptr) {
      changes.push_back({Appeared, now.name, std::nullopt, now.bounds});
    } else if (old->digest != now.digest) {
      const bool moved = old->appearance == now.appearance && isShifted(old->bounds, now.bounds);
      changes.push_back({moved ? Moved : Changed, now.name, old->bounds, now.bounds});
    }
  }
  for (size_t i = 0; i < before.size(); ++i) {
    if (!taken[i]) changes.push_back({Removed, before[i].name, before[i].bounds});
  }
  return changes;
}

}  // namespace offstage::renderer
