#pragma once

#include <cstdint>

namespace offstage::renderer {

// The random numbers of one particle. They follow from the seed and the particle's number alone,
// so no other particle need be made first.
class ParticleRandom {
 public:
  ParticleRandom(int seed, uint64_t particle)
      : state_(mixed(mixed(static_cast<uint32_t>(seed) + kIncrement) + particle)) {}

  // Evenly spread up to `variance` on each side of `value`.
  double vary(double value, double variance) {
    state_ += kIncrement;
    return value + variance * (static_cast<double>(mixed(state_) >> 11) * 0x1p-52 - 1);
  }

 private:
  // SplitMix64.
  static constexpr uint64_t kIncrement = 0x9e3779b97f4a7c15;
  static uint64_t mixed(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  uint64_t state_;
};

}  // namespace offstage::renderer
