#include <gmock/gmock.h>

#include <functional>
#include <map>

#include "renderer/particles/births.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/particles/stepped_engine.hpp"

namespace offstage {
namespace {

std::vector<Particle> particlesAtStep(const Emitter& emitter, double step, int seed = 0) {
  WorkMeter work(INT64_MAX);
  return particlesAt(emitter, seed, step / 60, work);
}

// With no variance, so that the two need not share random numbers.
Emitter randomExactEmitter(std::mt19937& random) {
  const auto from = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  const auto sometimes = [&](double value, double otherwise) {
    return random() % 3 == 0 ? value : otherwise;
  };
  Emitter e;
  e.maxParticles = std::floor(from(1, 90));
  e.particleLifespan = sometimes(0.5, from(0.1, 1.5));
  e.emissionRate = sometimes(from(3, 300), Emitter::kKeepFull);
  e.duration = sometimes(from(0, 1), -1);
  e.emitterType = sometimes(1, 0);
  e.yCoordFlipped = sometimes(-1, 1);
  e.angle = from(-360, 360);
  e.speed = from(20, 200);
  e.gravityx = from(-100, 100);
  e.gravityy = from(-300, 300);
  e.radialAcceleration = sometimes(from(-100, 100), 0);
  e.tangentialAcceleration = sometimes(from(-200, 200), 0);
  e.rotationIsDir = e.emitterType == 0 ? sometimes(1, 0) : 0;
  e.maxRadius = from(0, 100);
  e.minRadius = sometimes(-1, from(0, 100));
  e.rotatePerSecond = from(-400, 400);
  e.startParticleSize = from(-5, 40);
  e.finishParticleSize = sometimes(-1, from(0, 40));
  e.rotationStart = from(-90, 90);
  e.rotationEnd = from(-720, 720);
  e.startColorRed = from(-0.2, 1.2);
  e.finishColorRed = from(-0.2, 1.2);
  return e;
}

double largestGap(const std::vector<Particle>& a, const std::vector<Particle>& b) {
  double gap = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    gap = std::max({gap, (a[i].position - b[i].position).length(), std::abs(a[i].size - b[i].size),
                    std::abs(a[i].rotation - b[i].rotation),
                    std::abs(1.0 * a[i].color.r - b[i].color.r)});
  }
  return gap;
}

TEST(ParticleMotion, IsTheSteppedEnginesWhereNothingIsRandom) {
  std::mt19937 random(7);
  size_t compared = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Emitter emitter = randomExactEmitter(random);
    SteppedEngine engine(emitter);
    for (int step = 1; step <= 180; ++step) {
      engine.step();
      if (step > 4 && step % 11 != 0) continue;
      const std::vector<Particle> ours = particlesAtStep(emitter, step);
      ASSERT_EQ(ours.size(), engine.particles().size()) << trial << " at step " << step;
      ASSERT_LT(largestGap(ours, engine.particles()), 1e-4) << trial << " at step " << step;
      compared += ours.size();
    }
  }
  EXPECT_GT(compared, 30'000);
}

struct Spread {
  double mean = 0;
  double deviation = 0;
};

Spread spreadOf(const std::vector<Particle>& all,
                const std::function<double(const Particle&)>& of) {
  double sum = 0;
  double squares = 0;
  for (const Particle& particle : all) {
    sum += of(particle);
    squares += of(particle) * of(particle);
  }
  const auto count = static_cast<double>(all.size());
  return {sum / count, std::sqrt(squares / count - sum * sum / count / count)};
}

void expectSameSpread(const std::vector<Particle>& ours, const std::vector<Particle>& theirs) {
  EXPECT_NEAR(ours.size(), theirs.size(), 0.02 * theirs.size());
  const std::map<std::string, std::function<double(const Particle&)>> measures{
      {"x", [](const Particle& p) { return p.position.x; }},
      {"y", [](const Particle& p) { return p.position.y; }},
      {"size", [](const Particle& p) { return p.size; }},
      {"rotation", [](const Particle& p) { return p.rotation; }},
      {"red", [](const Particle& p) { return p.color.r; }}};
  for (const auto& [name, measure] : measures) {
    const Spread expected = spreadOf(theirs, measure);
    // Two samples of 5,000 differ by 0.02 of a deviation on average.
    EXPECT_NEAR(spreadOf(ours, measure).mean, expected.mean, 0.08 * expected.deviation) << name;
    EXPECT_NEAR(spreadOf(ours, measure).deviation, expected.deviation, 0.06 * expected.deviation)
        << name;
  }
}

Emitter variedEmitter(double type) {
  return {.maxParticles = 5000,
          .particleLifespan = 0.6,
          .particleLifespanVariance = 0.4,
          .emitterType = type,
          .angle = 70,
          .angleVariance = 50,
          .sourcePositionVariancex = 30,
          .sourcePositionVariancey = 10,
          .speed = 100,
          .speedVariance = 60,
          .gravityy = -200,
          .radialAcceleration = -40,
          .radialAccelVariance = 150,
          .tangentialAcceleration = 60,
          .tangentialAccelVariance = 200,
          .maxRadius = 90,
          .maxRadiusVariance = 50,
          .minRadius = 20,
          .minRadiusVariance = 40,
          .rotatePerSecond = 90,
          .rotatePerSecondVariance = 120,
          .startParticleSize = 10,
          .startParticleSizeVariance = 15,
          .finishParticleSize = 30,
          .finishParticleSizeVariance = 20,
          .rotationStartVariance = 40,
          .rotationEnd = 100,
          .rotationEndVariance = 200,
          .startColorRed = 0.9,
          .startColorVarianceRed = 0.4,
          .finishColorVarianceRed = 0.5};
}

TEST(ParticleMotion, HasTheEnginesSpreadEarlyAndForEver) {
  for (const double type : {0, 1}) {
    SteppedEngine engine(variedEmitter(type));
    for (int step = 0; step < 45; ++step) engine.step();
    expectSameSpread(particlesAtStep(variedEmitter(type), 45), engine.particles());
    for (int step = 45; step < 240; ++step) engine.step();
    for (const double step : {240.0, 333.0, 6e10}) {
      SCOPED_TRACE(step);
      expectSameSpread(particlesAtStep(variedEmitter(type), step), engine.particles());
    }
  }
}

TEST(ParticleMotion, ALifespanOfOnlyVarianceKeepsTheEmitterFull) {
  Emitter emitter = variedEmitter(0);
  emitter.particleLifespan = 0;
  SteppedEngine engine(emitter);
  for (int step = 0; step < 120; ++step) engine.step();
  expectSameSpread(particlesAtStep(emitter, 120), engine.particles());
}

TEST(ParticleMotion, NoParticleAppearsOrVanishesInMidLifeAndTheCapHolds) {
  for (const double rate : {Emitter::kKeepFull, 2000.0}) {
    const Emitter emitter{.maxParticles = 60,
                          .emissionRate = rate,
                          .particleLifespan = 0.1,
                          .particleLifespanVariance = 0.09};
    WorkMeter work(INT64_MAX);
    std::vector<Birth> before;
    // A lap is about 50 steps.
    for (int step = 1; step < 300; ++step) {
      const std::vector<Birth> alive = birthsAliveAt(emitter, 3, step, work);
      ASSERT_LE(alive.size(), 60) << step;
      std::erase_if(before, [&](const Birth& birth) { return step - birth.step >= birth.life; });
      ASSERT_GE(alive.size(), before.size()) << step;
      for (size_t i = 0; i < alive.size(); ++i) {
        ASSERT_TRUE(i < before.size() ? alive[i].number == before[i].number
                                      : alive[i].step == step - 1)
            << step;
      }
      before = alive;
    }
  }
}

TEST(ParticleMotion, ASlowRateHoldsForEver) {
  const Emitter emitter{.maxParticles = 100, .emissionRate = 0.7, .particleLifespan = 100};
  for (const double seconds : {150.0, 5e3, 1e9}) {
    EXPECT_NEAR(particlesAtStep(emitter, 60 * seconds).size(), 70, 1) << seconds;
  }
}

TEST(ParticleMotion, ALongDurationEndsOnTime) {
  const Emitter emitter{.maxParticles = 600, .duration = 1000, .particleLifespan = 1};
  EXPECT_NEAR(particlesAtStep(emitter, 60 * 1000).size(), 600, 20);
  EXPECT_NEAR(particlesAtStep(emitter, 60 * 1000.5).size(), 300, 20);
  EXPECT_EQ(particlesAtStep(emitter, 60 * 1001.1).size(), 0);
  EXPECT_EQ(particlesAtStep(emitter, 0).size(), 0);
  EXPECT_EQ(particlesAtStep(emitter, -5).size(), 0);
}

TEST(ParticleMotion, GoesStraightFromOneStepToTheNext) {
  const Emitter emitter = variedEmitter(0);
  const auto oldestAt = [&](double step) {
    return particlesAtStep(emitter, step).front().position;
  };
  EXPECT_LT((oldestAt(5.25) - (oldestAt(5) * 0.75 + oldestAt(6) * 0.25)).length(), 1e-9);
  EXPECT_GT((oldestAt(6) - oldestAt(5)).length(), 0.1);
}

TEST(ParticleMotion, TheWorkDoesNotGrowWithTheTime) {
  const auto workAt = [](double seconds) {
    WorkMeter work(INT64_MAX);
    particlesAt(variedEmitter(0), 0, seconds, work);
    return work.repeatedWork();
  };
  EXPECT_NEAR(workAt(1e9), workAt(10), 0.02 * workAt(10));
}

TEST(ParticleMotion, AnEndlessFlightIsRefusedBeforeItStarts) {
  const Emitter emitter{.maxParticles = 1000, .particleLifespan = 1e8, .radialAcceleration = 1};
  WorkMeter work(Limits().maxWork);
  EXPECT_EQ(limitReachedBy([&] { particlesAt(emitter, 0, 1e8, work); }), Limit::Work);
}

}  // namespace
}  // namespace offstage
