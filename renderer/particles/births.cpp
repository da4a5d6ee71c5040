#include "renderer/particles/births.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "renderer/particles/particle_random.hpp"

// A full emitter waits for a particle to die, so each birth depends on all before it. They are
// followed exactly for two periods, each at least twice the longest life. From then on the times
// and lifespans of the second period repeat, for particles that are otherwise new.
namespace offstage::renderer {
namespace {

using protocol::Emitter;

constexpr double kWorkPerBirth = 20;
// A period ends on a whole step, which in a short one would change the rate.
constexpr uint64_t kFewestBirthsInPeriod = 500;
constexpr int kPeriodBits = 32;
constexpr uint64_t kLifespanNumbers = uint64_t{1} << 63;

// Counts living particles as the engine does: one is removed at the end of the step it dies in.
class Occupancy {
 public:
  void add(double step, double life) {
    ++freedAt_[step + std::max(1.0, std::ceil(life))];
    ++count_;
  }

  double countAt(double step) {
    while (!freedAt_.empty() && nextDeath() <= step) {
      count_ -= freedAt_.extract(freedAt_.begin()).mapped();
    }
    return count_;
  }

  double nextDeath() const { return freedAt_.begin()->first; }

 private:
  std::map<double, int> freedAt_;  // How many, by step.
  int count_ = 0;
};

double birthsPerStep(const Emitter& emitter) {
  const bool keepsFull = emitter.emissionRate == Emitter::kKeepFull;
  // With no lifespan but its variance this is infinite, and every free place is filled at once.
  return (keepsFull ? emitter.maxParticles / emitter.particleLifespan : emitter.emissionRate) /
         kStepsPerSecond;
}

struct Period {
  double start = 0;
  double length = 0;
  size_t firstBirth = 0;
};

class Emission {
 public:
  Emission(const Emitter& emitter, int seed, double longestLife)
      : emitter_(emitter), seed_(seed), longestLife_(longestLife), rate_(birthsPerStep(emitter)) {}

  // Stops early once the second period is complete, and then returns it.
  std::optional<Period> runTo(double lastStep, WorkMeter& work) {
    Period period;
    uint64_t emittedBefore = 0;
    bool isFirstPeriod = true;
    for (waitForBirth(); step_ <= lastStep; waitForBirth()) {
      period.length = step_ - period.start;
      if (isWholePeriod(period.length, emitted_ - emittedBefore)) {
        if (!std::exchange(isFirstPeriod, false)) return period;
        period = {step_, 0, births.size()};
        emittedBefore = emitted_;
      }
      emit(work);
    }
    return std::nullopt;
  }

  std::vector<Birth> births;

 private:
  static constexpr double kRoundingError = 1e-9;

  bool isWholePeriod(double length, uint64_t count) const {
    const auto holds = [&](unsigned times) {
      return length >= 2 * times * longestLife_ && count >= times * kFewestBirthsInPeriod;
    };
    // With equal lifespans a full emitter may emit in pulses. A period then lasts a whole number of
    // those.
    const bool endsOnPulse =
        emitter_.particleLifespanVariance != 0 || std::fmod(length, longestLife_) == 0;
    return holds(endsOnPulse ? 1 : 2);
  }

  // The engine counts towards its next particle only while it has room for one.
  void waitForBirth() {
    if (living_.countAt(step_) >= emitter_.maxParticles) step_ = living_.nextDeath();
    const double steps = due_ >= 1 ? 1 : std::ceil((1 - kRoundingError - due_) / rate_);
    due_ += std::max(steps, 1.0) * rate_;
    step_ += std::max(steps, 1.0) - 1;
  }

  void emit(WorkMeter& work) {
    const double room = emitter_.maxParticles - living_.countAt(step_);
    const double count = std::clamp(std::floor(due_ + kRoundingError), 1.0, room);
    work.charge(kWorkPerBirth * count, "emitting particles");
    due_ -= count;
    for (const uint64_t end = emitted_ + static_cast<uint64_t>(count); emitted_ < end; ++emitted_) {
      const double life =
          stepsIn(ParticleRandom(seed_, kLifespanNumbers + emitted_)
                      .vary(emitter_.particleLifespan, emitter_.particleLifespanVariance));
      living_.add(step_, life);
      if (life > 0) births.push_back({step_, life, emitted_});
    }
    ++step_;
  }

  const Emitter& emitter_;
  int seed_;
  double longestLife_;
  double rate_;
  double step_ = 0;
  double due_ = 0;  // Particles that should have been emitted by now.
  uint64_t emitted_ = 0;
  Occupancy living_;
};

// Where a period follows itself, other particles are alive than when it first began, and a few of
// its births find no room.
std::vector<Birth> birthsWithRoom(std::span<const Birth> births, double periodLength, double most) {
  Occupancy living;
  for (const Birth& birth : births) {
    const double before = birth.step - periodLength;
    if (before + birth.life > births.front().step) living.add(before, birth.life);
  }
  std::vector<Birth> kept;
  for (const Birth& birth : births) {
    if (living.countAt(birth.step) >= most) continue;
    living.add(birth.step, birth.life);
    kept.push_back(birth);
  }
  return kept;
}

}  // namespace

double stepsIn(double seconds) {
  const double steps = seconds * kStepsPerSecond;
  return std::abs(steps - std::round(steps)) < 1e-4 ? std::round(steps) : steps;
}

std::vector<Birth> birthsAliveAt(const Emitter& emitter, int seed, double now, WorkMeter& work) {
  const double longestLife =
      std::ceil(stepsIn(emitter.particleLifespan + std::abs(emitter.particleLifespanVariance)));
  double lastStep = std::ceil(now) - 1;
  if (emitter.duration != Emitter::kForever) {
    // The engine stops after the step in which the duration runs out.
    lastStep = std::min(lastStep, std::max(0.0, std::floor(stepsIn(emitter.duration))));
  }
  const bool emits = emitter.maxParticles >= 1 && birthsPerStep(emitter) > 0 && longestLife > 0;
  if (!emits || lastStep + longestLife <= now) return {};

  std::vector<Birth> alive;
  const auto addAlive = [&](std::span<const Birth> births, double periods, double periodLength) {
    for (Birth birth : births) {
      birth.step += periods * periodLength;
      birth.number += static_cast<uint64_t>(periods) << kPeriodBits;
      if (birth.step <= lastStep && now - birth.step < birth.life) alive.push_back(birth);
    }
  };
  Emission emission(emitter, seed, longestLife);
  const std::optional<Period> period = emission.runTo(lastStep, work);
  addAlive(emission.births, 0, 0);
  if (!period) return alive;

  const std::span<const Birth> second = std::span(emission.births).subspan(period->firstBirth);
  work.charge(kWorkPerBirth * static_cast<double>(second.size()), "emitting particles");
  const std::vector<Birth> repeated = birthsWithRoom(second, period->length, emitter.maxParticles);
  const double periods = std::floor((lastStep - period->start) / period->length);
  if (periods > 1) addAlive(repeated, periods - 1, period->length);
  addAlive(repeated, periods, period->length);
  return alive;
}

}  // namespace offstage::renderer
