#pragma once

#include <utility>

#include "renderer/path/scan/bands/upright_edges.hpp"
#include "renderer/path/scan/bands/windings.hpp"

namespace offstage::renderer {

// Where edges cross the lines of a band, within one slab. A crossing changes the winding number
// from the next sample on. Those past the slab's last sample lie in one more column.
template <typename Winding>
class SlabCrossings {
 public:
  // Few columns of an ordinary figure have two crossings on one line, so a byte for each line holds
  // them. Only the others need a change for each sample.
  static constexpr bool kKeepsSingles = sizeof(Winding) == 1;
  static constexpr size_t kColumnSize = kColumnSamples + (kKeepsSingles ? kBandLines : 0);

  // `storage` holds zeros for each column, and does again once all touched ones are taken. An edge
  // changes the winding number by `unit`, one way or the other.
  SlabCrossings(Winding* storage, size_t columns, Winding unit)
      : changes_(storage), singles_(storage + columns * kColumnSamples), unit_(unit) {}

  // The edge crosses the band's lines from `first` up to `end`.
  [[gnu::always_inline]] void add(const Edge& edge, int first, int end) {
    constexpr uint32_t kColumnStep = kSampleStep * kSamplesAcross;
    const int32_t last = edge.x + edge.step * (end - first - 1);
    const uint32_t left = std::min<uint32_t>(edge.x, last) / kColumnStep;
    const uint32_t right = (std::max<uint32_t>(edge.x, last) + kSampleStep - 1) / kColumnStep;
    touch(left, right);
    const auto step = static_cast<uint32_t>(edge.step);
    const uint32_t x = edge.x - first * step;
    if constexpr (kKeepsSingles) {
      LineBytes columns;
      LineBytes singles;
      locate(x, step, columns, singles);
      columns |= reinterpret_cast<LineBytes>((kLines < static_cast<int8_t>(first)) |
                                             (kLines >= static_cast<int8_t>(end)));
      const uint8_t way = edge.direction > 0 ? kDown : kUp;
      singles |= way;
      for (uint32_t column = left; column <= right; ++column) {
        addSingles(column,
                   singles & reinterpret_cast<LineBytes>(columns == static_cast<uint8_t>(column)));
      }
    } else {
      Winding* const changes = changes_;
      const auto change = static_cast<Winding>(edge.direction * unit_);
      std::array<uint32_t, kBandLines> places;
      for (uint32_t line = 0; line < kBandLines; ++line) {
        places[line] = (x + line * step + kOffsets[line]) / kSampleStep * kBandLines + line;
      }
#pragma GCC unroll 4
      for (int line = first; line < end; ++line) changes[places[line]] += change;
    }
  }

  [[gnu::always_inline]] void add(int column, const UprightEdges::ColumnChanges& upright) {
    using WideRow [[gnu::vector_size(kSamplesAcross * sizeof(uint32_t))]] = uint32_t;
    using Row [[gnu::vector_size(kSamplesAcross * sizeof(Winding))]] = Winding;
    touch(column, column);
    markCrowded(column);
    Winding* changes = changes_ + column * kColumnSamples;
    for (size_t sample = 0; sample < kSamplesAcross; ++sample) {
      WideRow wide;
      std::memcpy(&wide, &upright[sample * kSamplesAcross], sizeof wide);
      const Row added = __builtin_convertvector(wide, Row) * unit_;
#pragma GCC unroll 2
      for (int row = 0; row < kBandRows; ++row, changes += kSamplesAcross) {
        Row sum;
        std::memcpy(&sum, changes, sizeof sum);
        sum += added;
        std::memcpy(changes, &sum, sizeof sum);
      }
    }
  }

  // A bit for each of 64 columns that an edge may cross.
  uint64_t takeTouched(int word) { return std::exchange(touched_[word], 0); }

  // Carries the windings across a touched column.
  [[gnu::always_inline]] Coverages take(size_t column, Windings<Winding>& windings) {
    if constexpr (kKeepsSingles) {
      LineBytes singles;
      const LineBytes none{};
      std::memcpy(&singles, singles_ + column * kBandLines, sizeof singles);
      std::memcpy(singles_ + column * kBandLines, &none, sizeof none);
      const uint64_t bit = uint64_t{1} << column % 64;
      if ((crowded_[column / 64] & bit) == 0) {
        LineBytes changes;
        changesOf(singles, changes);
        return windings.cross(singles & kSampleBits, changes);
      }
      spread(column, singles);
      crowded_[column / 64] ^= bit;
    }
    return windings.cross(changes_ + column * kColumnSamples);
  }

 private:
  using Positions = uint32_t __attribute__((vector_size(kBandLines)));
  using Halves = uint16_t __attribute__((vector_size(kBandLines)));

  static constexpr uint32_t kSampleStep = 1 << Edge::kFractionBits;
  // A single crossing is one of these plus its sample, or 0 for none.
  static constexpr uint8_t kDown = 0x40;
  static constexpr uint8_t kUp = 0x80;
  static constexpr uint8_t kSampleBits = kSamplesAcross - 1;
  static constexpr SignedLineBytes kLines{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                          11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                          22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
  static constexpr std::array<uint32_t, kBandLines> kOffsets = [] {
    std::array<uint32_t, kBandLines> offsets{};
    for (int line = 0; line < kBandLines; ++line) {
      offsets[line] = shiftOfLine(line) << (Edge::kFractionBits - kShiftBits);
    }
    return offsets;
  }();

  void markCrowded(uint32_t column) { crowded_[column / 64] |= uint64_t{1} << column % 64; }

  [[gnu::always_inline]] void touch(uint32_t first, uint32_t last) {
    uint64_t bits = ~uint64_t{0} << first % 64;
    for (uint32_t word = first / 64; word < last / 64; ++word) {
      touched_[word] |= std::exchange(bits, ~uint64_t{0});
    }
    touched_[last / 64] |= bits & ~uint64_t{0} >> (63 - last % 64);
  }

  // On each line, the column of the next sample and its place there. Each vector of positions has
  // every fourth line, so that shifts alone put the bytes in order.
  [[gnu::always_inline]] static void locate(uint32_t x, uint32_t step, LineBytes& columns,
                                            LineBytes& samples) {
    static_assert(std::endian::native == std::endian::little && kSlabColumns < UINT8_MAX);
    Positions next = Positions{0, 4, 8, 12, 16, 20, 24, 28} * step + x;
    Positions places[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i, next += step) {
      const Positions offsets{kOffsets[i],      kOffsets[i + 4],  kOffsets[i + 8],
                              kOffsets[i + 12], kOffsets[i + 16], kOffsets[i + 20],
                              kOffsets[i + 24], kOffsets[i + 28]};
      places[i] = (next + offsets) / kSampleStep;
    }
    const auto even = reinterpret_cast<Halves>(places[0] | places[2] << 16);
    const auto odd = reinterpret_cast<Halves>(places[1] | places[3] << 16);
    columns =
        reinterpret_cast<LineBytes>((even / kSamplesAcross & 0xff) | odd / kSamplesAcross << 8);
    samples = reinterpret_cast<LineBytes>(even % kSamplesAcross | odd % kSamplesAcross << 8);
  }

  [[gnu::always_inline]] void addSingles(uint32_t column, const LineBytes& added) {
    using Words = uint64_t __attribute__((vector_size(kBandLines)));
    LineBytes singles;
    std::memcpy(&singles, singles_ + column * kBandLines, sizeof singles);
    auto both = reinterpret_cast<Words>(singles < added ? singles : added);
    both |= __builtin_shufflevector(both, both, 2, 3, 0, 1);
    if ((both[0] | both[1]) != 0) {
      markCrowded(column);
      return spread(column, added);
    }
    singles |= added;
    std::memcpy(singles_ + column * kBandLines, &singles, sizeof singles);
  }

  [[gnu::always_inline]] void changesOf(const LineBytes& singles, LineBytes& changes) const {
    const auto sign = reinterpret_cast<SignedLineBytes>(singles);
    changes = (reinterpret_cast<LineBytes>(sign > 0) & unit_) -
              (reinterpret_cast<LineBytes>(sign < 0) & unit_);
  }

  [[gnu::always_inline]] void spread(uint32_t column, const LineBytes& singles) {
    LineBytes added;
    changesOf(singles, added);
    LineBytes samplesLeft = singles & kSampleBits;
    Winding* next = changes_ + column * kColumnSamples;
#pragma GCC unroll 4
    for (int sample = 0; sample < kSamplesAcross; ++sample, next += kBandLines, samplesLeft -= 1) {
      LineBytes changes;
      std::memcpy(&changes, next, sizeof changes);
      changes += added & reinterpret_cast<LineBytes>(samplesLeft == 0);
      std::memcpy(next, &changes, sizeof changes);
    }
  }

  Winding* changes_;
  Winding* singles_;
  Winding unit_;
  using ColumnBits = std::array<uint64_t, kSlabColumns / 64 + 1>;
  ColumnBits touched_{};
  ColumnBits crowded_{};  // Those that have any changes.
};

}  // namespace offstage::renderer
