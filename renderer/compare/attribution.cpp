#include "renderer/compare/attribution.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMostIds = 8;
// Pixels are counted only under this many drawables, picked by their bounds alone.
constexpr size_t kMostCandidates = 24;
constexpr size_t kMostRegionsSearched = 2000;
constexpr std::string_view kBackgroundPointer = "/background";

struct Candidate {
  std::string_view name;
  PixelRect bounds;
  size_t order = 0;  // Of its last command.
  double score = 0;
};

// A drawable may take several commands, and the repeats of an `each` share a pointer but not a
// place, so commands are joined only where they touch.
std::vector<Candidate> drawablesOf(const std::vector<TraceEntry>& trace) {
  std::vector<Candidate> drawables;
  std::unordered_map<std::string_view, size_t> latest;
  for (size_t order = 0; const TraceEntry& entry : trace) {
    // A named texture has coordinates of its own. The image that shows it is named instead.
    if (entry.pointer.empty() || entry.pointer.starts_with("/textures/")) continue;
    const std::string_view name = entry.id.empty() ? entry.pointer : entry.id;
    size_t& index = latest.try_emplace(entry.pointer, drawables.size()).first->second;
    if (index == drawables.size() || drawables[index].name != name ||
        !drawables[index].bounds.inflated(1).overlaps(entry.bounds)) {
      index = drawables.size();
      drawables.push_back({name});
    }
    drawables[index].bounds = drawables[index].bounds.united(entry.bounds);
    drawables[index].order = order++;
  }
  return drawables;
}

int64_t differentPixelsIn(const PixelRect& rect, const Mask& marks) {
  OFFSTAGE_ASSERT(marks.bounds().contains(rect));
  int64_t count = 0;
  for (int y = rect.top; y < rect.bottom; ++y) {
    count += std::count(marks.at(rect.left, y), marks.at(rect.right, y),
                        static_cast<uint8_t>(Mark::Different));
  }
  return count;
}

// Of two that fit equally well, the one on top is the one that shows.
void keepLikeliest(std::vector<Candidate>& candidates, size_t most) {
  const size_t kept = std::min(most, candidates.size());
  std::ranges::partial_sort(candidates, candidates.begin() + kept, std::greater(),
                            [](const Candidate& one) { return std::pair(one.score, one.order); });
  candidates.resize(kept);
}

// The cause of a change holds most of its pixels, and little else. So a label comes before its
// button when a word changes, and after it when the button's fill does.
std::vector<Candidate> candidatesFor(const Region& region, const std::vector<Candidate>& drawables,
                                     const Mask& marks) {
  const auto shareOf = [&](const Candidate& candidate, const PixelRect& whole) {
    return candidate.bounds.intersected(region.bounds).area() / whole.area();
  };
  std::vector<Candidate> candidates;
  for (Candidate candidate : drawables) {
    if (!candidate.bounds.overlaps(region.bounds)) continue;
    candidate.score = shareOf(candidate, region.bounds) * shareOf(candidate, candidate.bounds);
    candidates.push_back(candidate);
  }
  keepLikeliest(candidates, kMostCandidates);
  for (Candidate& candidate : candidates) {
    const int64_t held = differentPixelsIn(candidate.bounds.intersected(region.bounds), marks);
    candidate.score =
        std::min(1.0, 1.0 * held / region.pixels) * shareOf(candidate, candidate.bounds);
  }
  // The background is under everything, so it is named only if most of it changed.
  std::erase_if(candidates, [](const Candidate& candidate) {
    return candidate.score <= (candidate.name == kBackgroundPointer ? 0.5 : 0);
  });
  keepLikeliest(candidates, kMostCandidates);
  return candidates;
}

bool haveSameShape(const Region& first, const Region& second) {
  return std::abs(first.bounds.width() - second.bounds.width()) <= 1 &&
         std::abs(first.bounds.height() - second.bounds.height()) <= 1 &&
         std::abs(first.pixels - second.pixels) <= first.pixels / 4;
}

// A drawable that moved leaves two regions of one shape, and is no longer under one of them.
const Candidate* movedAwayFrom(size_t index, std::span<const Region> regions,
                               const std::vector<std::vector<Candidate>>& candidates) {
  const auto bestScore = [&](size_t at) {
    return candidates[at].empty() ? 0 : candidates[at][0].score;
  };
  const Candidate* moved = nullptr;
  for (size_t other = 0; other < regions.size(); ++other) {
    if (!haveSameShape(regions[index], regions[other])) continue;
    if (bestScore(other) <= 2 * bestScore(index)) continue;
    if (moved != nullptr) return nullptr;  // Too many to tell.
    moved = candidates[other].data();
  }
  return moved;
}

// Whether a region continues `bounds` to one side, as the lost end of a bar or a label does.
bool continues(const Region& region, const PixelRect& bounds) {
  const PixelRect& lost = region.bounds;
  const PixelRect common = lost.intersected(bounds);
  // Lost text may lie a word space away, but the lost part of a solid shape must touch it.
  const bool solid = region.pixels > 0.7 * lost.area();
  const auto linesUp = [&](int shared, int own, int ofLost, int gap) {
    return 3 * shared >= 2 * std::max(own, ofLost) && gap <= (solid ? 0 : own / 2);
  };
  return !bounds.contains(lost) &&
         (linesUp(common.height(), bounds.height(), lost.height(), -common.width()) ||
          linesUp(common.width(), bounds.width(), lost.width(), -common.height()));
}

// A drawable that shrank uncovers what is behind it, which is large and so scores poorly.
const Candidate* shrankFrom(const Region& region, const std::vector<Candidate>& under,
                            const std::vector<Candidate>& drawables) {
  const Candidate* shrunk = nullptr;
  double best = under.empty() ? 0 : under[0].score;
  for (const Candidate& drawable : drawables) {
    if (!continues(region, drawable.bounds)) continue;
    if (!under.empty() && !under[0].bounds.contains(drawable.bounds)) continue;
    const double score = region.bounds.area() / drawable.bounds.united(region.bounds).area();
    if (score <= best) continue;
    best = score;
    shrunk = &drawable;
  }
  return shrunk;
}

// Each place where a changed drawable was or is.
std::vector<Candidate> placesOf(std::span<const Change> changes) {
  std::vector<Candidate> places;
  for (const Change& change : changes) {
    for (const std::optional<PixelRect>& bounds : {change.before, change.after}) {
      if (bounds) places.push_back({change.name, *bounds, places.size()});
    }
  }
  return places;
}

void addIds(Region& region, const std::vector<Candidate>& candidates) {
  for (const Candidate& candidate : candidates) {
    if (region.ids.size() < kMostIds && std::ranges::count(region.ids, candidate.name) == 0) {
      region.ids.emplace_back(candidate.name);
    }
  }
}

}  // namespace

void attributeRegions(std::span<Region> regions, const Comparison& comparison,
                      const std::vector<TraceEntry>& trace, std::span<const Change> changes) {
  if (regions.empty()) return;
  const std::vector<Candidate> drawables = drawablesOf(trace);
  const std::vector<Candidate> changed = placesOf(changes);
  std::vector<std::vector<Candidate>> candidates;
  for (const Region& region : regions) {
    candidates.push_back(candidatesFor(region, drawables, comparison.marks));
  }
  for (size_t i = 0; i < regions.size(); ++i) {
    addIds(regions[i], candidatesFor(regions[i], changed, comparison.marks));
    if (regions[i].ids.empty()) {
      const Candidate* gone = movedAwayFrom(i, regions, candidates);
      if (gone == nullptr) gone = shrankFrom(regions[i], candidates[i], drawables);
      if (gone != nullptr) addIds(regions[i], {*gone});
    }
    addIds(regions[i], candidates[i]);
  }
}

void keepVisible(std::vector<Change>& changes, std::span<const Region> regions) {
  regions = regions.first(std::min(regions.size(), kMostRegionsSearched));
  std::multimap<ptrdiff_t, Change> byRegion;
  for (Change& change : changes) {
    const auto touched = std::ranges::find_if(regions, [&](const Region& region) {
      return region.bounds.overlaps(change.before.value_or(PixelRect{})) ||
             region.bounds.overlaps(change.after.value_or(PixelRect{}));
    });
    if (touched != regions.end()) byRegion.emplace(touched - regions.begin(), std::move(change));
  }
  changes.clear();
  for (auto& [region, change] : byRegion) changes.push_back(std::move(change));
}

}  // namespace offstage::renderer
