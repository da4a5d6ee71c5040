#include "renderer/layout/axis/grid_tracks.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "renderer/layout/axis/shares.hpp"
#include "renderer/layout/axis/spacing.hpp"

namespace offstage::renderer {
namespace {

using TrackUnit = protocol::LayoutLength::Unit;

bool isShare(const protocol::LayoutLength& track) {
  return track.unit == TrackUnit::Share || track.unit == TrackUnit::EqualShare;
}

bool crossesShare(const GridAxis& axis, TrackRange range) {
  return std::ranges::any_of(std::span(axis.tracks).subspan(range.first, range.count), isShare);
}

// Follows section 12 of CSS Grid Layout Level 1, for the kinds of track that a layout can
// have.
class TrackSizer {
 public:
  // Gives each track the size that its items need, and finds how far it may grow.
  TrackSizer(const GridAxis& axis, std::vector<TrackItem> items, std::optional<double> room)
      : axis_(axis), items_(std::move(items)), room_(room) {
    for (const protocol::LayoutLength& track : axis.tracks) {
      sizes_.push_back(track.in(room).value_or(0));
      limits_.push_back(track.in(room).value_or(kEndless));
    }
    planned_.resize(sizes_.size());
    const auto inShares =
        std::ranges::partition(items_, [&](auto& item) { return !crossesShare(axis, item.range); });
    firstInShares_ = items_.size() - inShares.size();
    const std::span<TrackItem> others = std::span(items_).first(firstInShares_);
    const auto countOf = [](const TrackItem& item) { return item.range.count; };
    std::ranges::sort(others, {}, countOf);
    for (auto first = others.begin(); first != others.end();) {
      const auto end = std::ranges::upper_bound(first, others.end(), countOf(*first), {}, countOf);
      fitAutoTracks({first, end});
      first = end;
    }
    raise(sizes_, itemsInShares(), &TrackItem::minimum, TrackUnit::Share, nullptr);
  }

  void growAutoTracks() {
    std::vector<LengthShare> shares;
    double total = spareRoom();
    for (size_t i = 0; i < sizes_.size(); ++i) {
      if (limits_[i] == kEndless || limits_[i] <= sizes_[i]) continue;
      if (!room_) sizes_[i] = limits_[i];
      shares.push_back({&sizes_[i], sizes_[i], 1, sizes_[i], limits_[i]});
      total += sizes_[i];
    }
    if (room_) shareOut(std::move(shares), total);
  }

  void growShares() {
    double unit = room_ ? shareFilling({0, sizes_.size()}, *room_) : 0;
    if (!room_) {
      for (const TrackItem& item : itemsInShares()) {
        unit = std::max(unit, shareFilling(item.range, item.widest));
      }
      for (size_t i = 0; i < sizes_.size(); ++i) {
        if (sharesOf(i) > 0) unit = std::max(unit, sizes_[i] / std::max(1.0, sharesOf(i)));
      }
    }
    for (size_t i = 0; i < sizes_.size(); ++i) sizes_[i] = std::max(sizes_[i], unit * sharesOf(i));
  }

  void stretchAutoTracks() {
    const double spare = std::max(0.0, spareRoom());
    const auto count =
        std::ranges::count(axis_.tracks, TrackUnit::Auto, &protocol::LayoutLength::unit);
    for (size_t i = 0; i < sizes_.size(); ++i) {
      if (unitOf(i) == TrackUnit::Auto) sizes_[i] += room_ ? spare / static_cast<double>(count) : 0;
    }
  }

  std::vector<double> take() { return std::move(sizes_); }

 private:
  TrackUnit unitOf(size_t i) const {
    const TrackUnit unit = axis_.tracks[i].unit;
    return unit == TrackUnit::Percent && !room_ ? TrackUnit::Auto : unit;
  }
  double sharesOf(size_t i) const { return isShare(axis_.tracks[i]) ? axis_.tracks[i].value : 0; }
  double spareRoom() const { return room_.value_or(0) - lengthOfTracks(sizes_, axis_.gap); }
  std::span<const TrackItem> itemsInShares() const {
    return std::span(items_).subspan(firstInShares_);
  }

  // For items that cross the same number of tracks.
  void fitAutoTracks(std::span<const TrackItem> items) {
    raise(sizes_, items, &TrackItem::minimum, TrackUnit::Auto, &limits_);
    for (size_t i = 0; i < sizes_.size(); ++i) limits_[i] = std::max(limits_[i], sizes_[i]);
    // Tracks that earlier items have limited grow only when no other can.
    const std::vector<double> earlier = limits_;
    raise(limits_, items, &TrackItem::narrowest, TrackUnit::Auto, &earlier);
    raise(limits_, items, &TrackItem::widest, TrackUnit::Auto, &earlier);
  }

  // Raises the `lengths` of the tracks of one unit until each item has what it needs. Each item is
  // planned for alone, so that their order does not matter.
  void raise(std::vector<double>& lengths, std::span<const TrackItem> items,
             double TrackItem::* need, TrackUnit unit, const std::vector<double>* limits) {
    const auto lengthOf = [&](size_t i) { return lengths[i] == kEndless ? sizes_[i] : lengths[i]; };
    std::vector<double> raised(lengths.size(), -1);
    for (const TrackItem& item : items) {
      std::vector<LengthShare> shares;
      double total = item.*need - gapsBetween(item.range.count, axis_.gap);
      double reach = 0;
      for (size_t i = item.range.first; i < item.range.end(); ++i) {
        const double length = planned_[i] = lengthOf(i);
        if (unitOf(i) != unit) {
          total -= length;
          continue;
        }
        const double limit = limits ? std::max(length, (*limits)[i]) : kEndless;
        // Tracks of "0fr" share equally if there is no other.
        const double weight = unit == TrackUnit::Share ? std::max(sharesOf(i), 1e-12) : 1;
        shares.push_back({&planned_[i], length, weight, length, limit});
        reach += limit;
      }
      for (LengthShare& share : shares) {
        if (reach < total) share = {share.size, share.max, 1, share.max, kEndless};
      }
      shareOut(std::move(shares), total);
      for (size_t i = item.range.first; i < item.range.end(); ++i) {
        if (unitOf(i) == unit) raised[i] = std::max(raised[i], planned_[i]);
      }
    }
    for (size_t i = 0; i < lengths.size(); ++i) {
      if (raised[i] >= 0) lengths[i] = raised[i];
    }
  }

  // The length of "1fr" at which these tracks are `length` long.
  double shareFilling(TrackRange range, double length) const {
    double rest = length - gapsBetween(range.count, axis_.gap);
    double shares = 0;
    std::vector<size_t> flexible;
    for (size_t i = range.first; i < range.end(); ++i) {
      shares += sharesOf(i);
      if (sharesOf(i) > 0) flexible.push_back(i);
      if (sharesOf(i) == 0) rest -= sizes_[i];
    }
    // A track whose content takes more than its share keeps that, and leaves the sharing.
    std::ranges::sort(flexible, std::greater(), [&](size_t i) { return sizes_[i] / sharesOf(i); });
    for (const size_t i : flexible) {
      const double unit = rest / std::max(1.0, shares);
      if (unit * sharesOf(i) >= sizes_[i]) return unit;
      rest -= sizes_[i];
      shares -= sharesOf(i);
    }
    return 0;
  }

  const GridAxis& axis_;
  std::vector<TrackItem> items_;
  size_t firstInShares_ = 0;  // The items from here on cross a share.
  std::optional<double> room_;
  std::vector<double> sizes_;
  std::vector<double> limits_;
  std::vector<double> planned_;
};

}  // namespace

bool GridAxis::holdsContent(TrackRange range) const {
  return range.count == 1 || !crossesShare(*this, range);
}

std::optional<double> GridAxis::fixedLength(TrackRange range, std::optional<double> room) const {
  double length = gapsBetween(range.count, gap);
  for (size_t i = range.first; i < range.end(); ++i) {
    const std::optional<double> size = tracks[i].in(room);
    if (!size) return std::nullopt;
    length += *size;
  }
  return length;
}

std::vector<double> sizeTracks(const GridAxis& axis, std::vector<TrackItem> items,
                               std::optional<double> room, bool stretch) {
  TrackSizer sizer(axis, std::move(items), room);
  sizer.growAutoTracks();
  sizer.growShares();
  if (stretch) sizer.stretchAutoTracks();
  return sizer.take();
}

std::vector<double> smallestTracks(const GridAxis& axis, std::vector<TrackItem> items) {
  return TrackSizer(axis, std::move(items), std::nullopt).take();
}

PlacedTracks::PlacedTracks(std::vector<double> sizes, double gap, protocol::LayoutJustify justify,
                           double room)
    : sizes_(std::move(sizes)) {
  const Spacing spacing = justifyItems(justify, sizes_.size(), room - lengthOfTracks(sizes_, gap));
  double along = spacing.before;
  for (const double size : sizes_) {
    starts_.push_back(along);
    along += size + gap + spacing.between;
  }
}

double lengthOfTracks(std::span<const double> sizes, double gap) {
  return std::accumulate(sizes.begin(), sizes.end(), gapsBetween(sizes.size(), gap));
}

}  // namespace offstage::renderer
