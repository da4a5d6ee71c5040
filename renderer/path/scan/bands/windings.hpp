#pragma once

#include <bit>
#include <cstring>
#include <limits>
#include <span>

#include "renderer/path/scan/bands/edge.hpp"

// Vectors are passed only by reference, and functions on them are always inlined, so that they are
// compiled for the processor of their caller.
namespace offstage::renderer {

using LineBytes = uint8_t __attribute__((vector_size(kBandLines)));
using SignedLineBytes = int8_t __attribute__((vector_size(kBandLines)));
// Of one column's two pixels in a band.
using Coverages = std::array<uint8_t, kBandRows>;

constexpr int kColumnSamples = kSamplesAcross * kBandLines;

// The winding number on each line of a band, as it is carried from left to right. Numbers wrap
// round, and a sample is inside if its number is not zero.
template <typename Winding>
class Windings {
 public:
  using Lanes [[gnu::vector_size(kBandLines)]] = Winding;

  [[gnu::always_inline]] Windings(std::span<const int32_t> atLeft, Winding unit) {
    if (atLeft.empty()) return;
    std::array<Winding, kBandLines> lines;
    for (int line = 0; line < kBandLines; ++line)
      lines[line] = static_cast<uint32_t>(atLeft[line]) * unit;
    std::memcpy(lanes_, lines.data(), sizeof lanes_);
  }

  [[gnu::always_inline]] bool allZero() const {
    Words any{};
    for (const Lanes& lanes : lanes_) any |= reinterpret_cast<Words>(lanes);
    any |= __builtin_shufflevector(any, any, 2, 3, 0, 1);
    return (any[0] | any[1]) == 0;
  }

  [[gnu::always_inline]] Coverages coverageOfRun() const {
    Lanes counts[kVectors];
    for (int i = 0; i < kVectors; ++i)
      counts[i] = reinterpret_cast<Lanes>(lanes_[i] != 0) & kSamplesAcross;
    return coverageOf(counts);
  }

  // Crosses a column with a change for each sample and line, and leaves those zero.
  [[gnu::always_inline]] Coverages cross(Winding* changes) {
    Lanes counts[kVectors];
    for (int i = 0; i < kVectors; ++i) {
      Lanes winding = lanes_[i];
      Lanes count = Lanes{} + kSamplesAcross;
      Winding* next = changes + i * kBandLines / kVectors;
#pragma GCC unroll 4
      for (int sample = 0; sample < kSamplesAcross; ++sample, next += kBandLines) {
        Lanes change;
        const Lanes none{};
        std::memcpy(&change, next, sizeof change);
        std::memcpy(next, &none, sizeof none);
        winding += change;
        count += reinterpret_cast<Lanes>(winding == 0);
      }
      lanes_[i] = winding;
      counts[i] = count;
    }
    return coverageOf(counts);
  }

  // Crosses a column in which each line changes once, just before one of its samples.
  [[gnu::always_inline]] Coverages cross(const LineBytes& samples, const LineBytes& changes) {
    const LineBytes before = reinterpret_cast<LineBytes>(lanes_[0] != 0) & samples;
    lanes_[0] += changes;
    const LineBytes after =
        reinterpret_cast<LineBytes>(lanes_[0] != 0) & (kSamplesAcross - samples);
    const Lanes counts[] = {before + after};
    return coverageOf(counts);
  }

 private:
  using Words = uint64_t __attribute__((vector_size(kBandLines)));
  static constexpr int kVectors = sizeof(Winding);

  // From the number of samples inside on each line. A product adds up the numbers in a word.
  [[gnu::always_inline]] static Coverages coverageOf(const Lanes (&counts)[kVectors]) {
    constexpr int kWords = kBandLines / sizeof(uint64_t);
    constexpr uint64_t kOnes = ~uint64_t{0} / std::numeric_limits<Winding>::max();
    std::array<uint64_t, kBandRows> sums{};
#pragma GCC unroll 16
    for (int i = 0; i < kWords * kVectors; ++i) {
      const uint64_t word = reinterpret_cast<Words>(counts[i / kWords])[i % kWords];
      sums[i * kBandRows / (kWords * kVectors)] += word * kOnes >> (64 - 8 * sizeof(Winding));
    }
    const auto level = [](uint64_t sum) { return static_cast<uint8_t>(sum - (sum > 128 ? 1 : 0)); };
    return {level(sums[0]), level(sums[1])};
  }

  Lanes lanes_[kVectors]{};
};

}  // namespace offstage::renderer
