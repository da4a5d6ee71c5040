#include "renderer/pack/layout/max_rects.hpp"

#include <limits>

namespace offstage::renderer {
namespace {

// Compares as the pair would.
constexpr int64_t ranked(int64_t first, int64_t second) { return (first << 20) + second; }

// Less is better.
template <PlacingRule Rule>
int64_t costOfPlacing(const PixelRect& room, PixelSize box) {
  const int across = room.width() - box.width;
  const int down = room.height() - box.height;
  if (Rule == PlacingRule::LowestEnd) return ranked(room.top + box.height, room.left);
  if (Rule == PlacingRule::LowestStart) return ranked(ranked(room.top, room.left), box.width);
  if (Rule == PlacingRule::ShortSide) return ranked(std::min(across, down), std::max(across, down));
  return ranked(sizeOf(room).area(), std::min(across, down));
}

}  // namespace

std::optional<PixelRect> MaxRects::insert(PixelSize box, bool mayTurn, PlacingRule rule) {
  ++steps_;
  if (!mayHold(box) && !(mayTurn && mayHold({box.height, box.width}))) return std::nullopt;
  steps_ += std::ssize(free_);
  const std::optional<PixelRect> place = bestPlace(box, mayTurn, rule);
  if (place) {
    occupy(*place);
  } else {
    measureRoom();
  }
  return place;
}

template <PlacingRule Rule>
std::optional<PixelRect> MaxRects::bestPlace(PixelSize box, bool mayTurn) const {
  std::optional<PixelRect> best;
  int64_t least = std::numeric_limits<int64_t>::max();
  const auto consider = [&](const PixelRect& room, PixelSize size) {
    if (((room.width() - size.width) | (room.height() - size.height)) < 0) return;
    const int64_t cost = costOfPlacing<Rule>(room, size);
    if (cost >= least) return;
    least = cost;
    best = PixelRect::fromSize(room.left, room.top, size.width, size.height);
  };
  for (const PixelRect& room : free_) {
    consider(room, box);
    if (mayTurn) consider(room, {box.height, box.width});
  }
  return best;
}

std::optional<PixelRect> MaxRects::bestPlace(PixelSize box, bool mayTurn, PlacingRule rule) const {
  using enum PlacingRule;
  if (rule == LowestEnd) return bestPlace<LowestEnd>(box, mayTurn);
  if (rule == LowestStart) return bestPlace<LowestStart>(box, mayTurn);
  return rule == ShortSide ? bestPlace<ShortSide>(box, mayTurn) : bestPlace<Area>(box, mayTurn);
}

void MaxRects::occupy(const PixelRect& used) {
  const auto tooThin = [&](const PixelRect& room) {
    return std::min(room.width(), room.height()) < thinnest_;
  };
  pieces_.clear();
  touching_.clear();
  std::erase_if(free_, [&](const PixelRect& room) {
    const int apart = (used.right - room.left) | (room.right - used.left) |
                      (used.bottom - room.top) | (room.bottom - used.top);
    if (apart < 0) return tooThin(room);
    if (!room.overlaps(used)) {
      touching_.push_back(room);
      return false;
    }
    for (const PixelRect& piece : {PixelRect{room.left, room.top, used.left, room.bottom},
                                   PixelRect{used.right, room.top, room.right, room.bottom},
                                   PixelRect{room.left, room.top, room.right, used.top},
                                   PixelRect{room.left, used.bottom, room.right, room.bottom}}) {
      if (!tooThin(piece)) pieces_.push_back(piece);
    }
    return true;
  });
  // Each piece lies along `used`, so whatever contains it touches `used` too.
  for (auto piece = pieces_.begin(); piece != pieces_.end(); ++piece) {
    const auto covers = [&](const PixelRect& other) { return other.contains(*piece); };
    if (std::ranges::any_of(touching_, covers) || std::any_of(piece + 1, pieces_.end(), covers)) {
      continue;
    }
    touching_.push_back(*piece);
    free_.push_back(*piece);
  }
  steps_ += std::ssize(pieces_) * (std::ssize(pieces_) + std::ssize(touching_));
}

bool MaxRects::mayHold(PixelSize box) const {
  if (tallestByWidth_.empty()) return true;
  return box.width < std::ssize(tallestByWidth_) && box.height <= tallestByWidth_[box.width];
}

// A full page is offered every box that is left, and this rejects most of them in one step.
void MaxRects::measureRoom() {
  tallestByWidth_.assign(1, 0);
  for (const PixelRect& room : free_) {
    if (room.width() >= std::ssize(tallestByWidth_)) tallestByWidth_.resize(room.width() + 1);
    tallestByWidth_[room.width()] = std::max(tallestByWidth_[room.width()], room.height());
  }
  for (size_t width = tallestByWidth_.size() - 1; width > 0; --width) {
    tallestByWidth_[width - 1] = std::max(tallestByWidth_[width - 1], tallestByWidth_[width]);
  }
  steps_ += std::ssize(free_) + std::ssize(tallestByWidth_) / 4;
}

}  // namespace offstage::renderer
