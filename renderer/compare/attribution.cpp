#include "renderer/compare/attribution.hpp"

#include <algorithm>
#include <unordered_map>

namespace offstage::renderer {
namespace {

constexpr size_t kMostIds = 8;
// Pixels are counted only under this many drawables, picked by their bounds alone.
constexpr size_t kMostSuspects = 24;
constexpr std::string_view kBackgroundPointer = "/background";

struct Suspect {
  std::string_view name;
  PixelRect bounds;
  size_t order = 0;  // Of its last command.
  double score = 0;
};

// A drawable may take several commands, and the repeats of an `each` share a pointer but not a
// place, so commands are joined only where they touch.
std::vector<Suspect> drawablesOf(const std::vector<TraceEntry>& trace) {
  std::vector<Suspect> drawables;
  std::unordered_map<std::string_view, size_t> latest;
  for (size_t order = 0; const TraceEntry& entry : trace) {
    // A named texture has coordinates of its own. The image that shows it answers for it.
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
  int64_t count = 0;
  for (int y = rect.top; y < rect.bottom; ++y) {
    count += std::count(marks.at(rect.left, y), marks.at(rect.right, y),
                        static_cast<uint8_t>(Mark::Different));
  }
  return count;
}

// Of two that fit equally well, the one on top is the one that shows.
void keepLikeliest(std::vector<Suspect>& suspects, size_t most) {
  const size_t kept = std::min(most, suspects.size());
  std::ranges::partial_sort(suspects, suspects.begin() + kept, std::greater(),
                            [](const Suspect& one) { return std::pair(one.score, one.order); });
  suspects.resize(kept);
}

// The cause of a change holds most of its pixels, and little else. So a label comes before its
// button when a word changes, and after it when the button's fill does.
std::vector<Suspect> suspectsFor(const Region& region, const std::vector<Suspect>& drawables,
                                 const Mask& marks) {
  const auto shareOf = [&](const Suspect& suspect, const PixelRect& whole) {
    return suspect.bounds.intersected(region.bounds).area() / whole.area();
  };
  std::vector<Suspect> suspects;
  for (Suspect suspect : drawables) {
    if (!suspect.bounds.overlaps(region.bounds)) continue;
    suspect.score = shareOf(suspect, region.bounds) * shareOf(suspect, suspect.bounds);
    suspects.push_back(suspect);
  }
  keepLikeliest(suspects, kMostSuspects);
  for (Suspect& suspect : suspects) {
    const int64_t held = differentPixelsIn(suspect.bounds.intersected(region.bounds), marks);
    suspect.score = std::min(1.0, 1.0 * held / region.pixels) * shareOf(suspect, suspect.bounds);
  }
  // The background is under everything, which is news only if most of it changed.
  std::erase_if(suspects, [](const Suspect& suspect) {
    return suspect.score <= (suspect.name == kBackgroundPointer ? 0.5 : 0);
  });
  keepLikeliest(suspects, kMostSuspects);
  return suspects;
}

bool haveOneShape(const Region& first, const Region& second) {
  return std::abs(first.bounds.width() - second.bounds.width()) <= 1 &&
         std::abs(first.bounds.height() - second.bounds.height()) <= 1 &&
         std::abs(first.pixels - second.pixels) <= first.pixels / 4;
}

// A drawable that moved leaves two regions of one shape, and is no longer under one of them.
const Suspect* movedAwayFrom(size_t index, std::span<const Region> regions,
                             const std::vector<std::vector<Suspect>>& suspects) {
  const auto bestScore = [&](size_t at) {
    return suspects[at].empty() ? 0 : suspects[at][0].score;
  };
  const Suspect* moved = nullptr;
  for (size_t other = 0; other < regions.size(); ++other) {
    if (!haveOneShape(regions[index], regions[other])) continue;
    if (bestScore(other) <= 2 * bestScore(index)) continue;
    if (moved != nullptr) return nullptr;  // Too many to tell.
    moved = suspects[other].data();
  }
  return moved;
}

// Whether a region continues `bounds` to one side, as the lost end of a bar or a label does.
bool continues(const Region& region, const PixelRect& bounds) {
  const PixelRect& lost = region.bounds;
  const PixelRect common = lost.intersected(bounds);
  // The gap may be a space between words, but only a solid shape's own edge.
  const bool solid = region.pixels > 0.7 * lost.area();
  const auto linesUp = [&](int shared, int own, int ofLost, int gap) {
    return 3 * shared >= 2 * std::max(own, ofLost) && gap <= (solid ? 0 : own / 2);
  };
  return !bounds.contains(lost) &&
         (linesUp(common.height(), bounds.height(), lost.height(), -common.width()) ||
          linesUp(common.width(), bounds.width(), lost.width(), -common.height()));
}

// A drawable that shrank leaves a region to what is behind it, which holds much else.
const Suspect* shrankFrom(const Region& region, const std::vector<Suspect>& under,
                          const std::vector<Suspect>& drawables) {
  const Suspect* shrunk = nullptr;
  double best = under.empty() ? 0 : under[0].score;
  for (const Suspect& drawable : drawables) {
    if (!continues(region, drawable.bounds)) continue;
    if (!under.empty() && !under[0].bounds.contains(drawable.bounds)) continue;
    const double score = region.bounds.area() / drawable.bounds.united(region.bounds).area();
    if (score <= best) continue;
    best = score;
    shrunk = &drawable;
  }
  return shrunk;
}

}  // namespace

void attributeRegions(std::span<Region> regions, const Comparison& comparison,
                      const std::vector<TraceEntry>& trace) {
  if (regions.empty()) return;
  const std::vector<Suspect> drawables = drawablesOf(trace);
  std::vector<std::vector<Suspect>> suspects;
  for (const Region& region : regions) {
    suspects.push_back(suspectsFor(region, drawables, comparison.marks));
  }
  for (size_t i = 0; i < regions.size(); ++i) {
    std::vector<std::string>& ids = regions[i].ids;
    const Suspect* gone = movedAwayFrom(i, regions, suspects);
    if (gone == nullptr) gone = shrankFrom(regions[i], suspects[i], drawables);
    if (gone != nullptr) ids.emplace_back(gone->name);
    for (const Suspect& suspect : suspects[i]) {
      if (ids.size() < kMostIds && std::ranges::count(ids, suspect.name) == 0) {
        ids.emplace_back(suspect.name);
      }
    }
  }
}

}  // namespace offstage::renderer
