#include "renderer/particles/particles.hpp"

#include <span>

#include "renderer/particles/births.hpp"
#include "renderer/particles/particle_random.hpp"

namespace offstage::renderer {
namespace {

using protocol::Emitter;

constexpr double kWorkPerParticle = 50;
constexpr double kStepSeconds = 1 / kStepsPerSecond;

// A particle in gravity mode.
struct Flight {
  Vec2 position;
  Vec2 velocity;
  double radial = 0;
  double tangential = 0;
  double steps = 0;  // Its age.
};

// The engine multiplies each move by this. With 0 nothing would move, which no file means.
double flipOf(const Emitter& emitter) { return emitter.yCoordFlipped < 0 ? -1 : 1; }

double partWay(double from, double to, double share) { return from + (to - from) * share; }

Color colorOf(const Emitter& e, ParticleRandom& random, double share) {
  const auto channel = [&](double start, double startVariance, double end, double endVariance) {
    const double from = std::clamp(random.vary(start, startVariance), 0.0, 1.0);
    const double to = std::clamp(random.vary(end, endVariance), 0.0, 1.0);
    return static_cast<float>(partWay(from, to, share));
  };
  return {
      channel(e.startColorRed, e.startColorVarianceRed, e.finishColorRed, e.finishColorVarianceRed),
      channel(e.startColorGreen, e.startColorVarianceGreen, e.finishColorGreen,
              e.finishColorVarianceGreen),
      channel(e.startColorBlue, e.startColorVarianceBlue, e.finishColorBlue,
              e.finishColorVarianceBlue),
      channel(e.startColorAlpha, e.startColorVarianceAlpha, e.finishColorAlpha,
              e.finishColorVarianceAlpha)};
}

double sideOf(const Emitter& e, ParticleRandom& random, double share) {
  const double start = std::max(0.0, random.vary(e.startParticleSize, e.startParticleSizeVariance));
  const double end = std::max(0.0, random.vary(e.finishParticleSize, e.finishParticleSizeVariance));
  return e.finishParticleSize == Emitter::kAsAtStart ? start : partWay(start, end, share);
}

Vec2 positionOnOrbit(const Emitter& e, ParticleRandom& random, double seconds, double share) {
  double angle = random.vary(e.angle, e.angleVariance);
  angle += seconds * random.vary(e.rotatePerSecond, e.rotatePerSecondVariance);
  const double start = random.vary(e.maxRadius, e.maxRadiusVariance);
  const double end = random.vary(e.minRadius, e.minRadiusVariance);
  const double radius = e.minRadius == Emitter::kAsAtStart ? start : partWay(start, end, share);
  // As in the engine, it lies opposite its angle.
  return Vec2{std::cos(radians(angle)), std::sin(radians(angle)) * flipOf(e)} * -radius;
}

Flight launch(const Emitter& e, ParticleRandom& random, double steps) {
  const double angle = radians(random.vary(e.angle, e.angleVariance));
  return {{random.vary(0, e.sourcePositionVariancex), random.vary(0, e.sourcePositionVariancey)},
          Vec2{std::cos(angle), std::sin(angle)} * random.vary(e.speed, e.speedVariance),
          random.vary(e.radialAcceleration, e.radialAccelVariance),
          random.vary(e.tangentialAcceleration, e.tangentialAccelVariance),
          steps};
}

// The velocity changes first, and the position then follows the new one for `part` of the step.
void takeStep(Flight& flight, Vec2 gravity, double flip, double part) {
  const double distance = flight.position.length();
  const Vec2 away = flight.position * (distance > 0 ? 1 / distance : 0);
  const Vec2 pull = gravity + away * flight.radial + Vec2{-away.y, away.x} * flight.tangential;
  flight.velocity = flight.velocity + pull * kStepSeconds;
  flight.position = flight.position + flight.velocity * (kStepSeconds * flip * part);
}

// Under gravity alone, whole steps add up to a formula.
void skipWholeSteps(Flight& flight, Vec2 gravity, double flip) {
  const double steps = std::floor(flight.steps);
  const double seconds = steps * kStepSeconds;
  const Vec2 moved = flight.velocity * seconds + gravity * (seconds * (seconds + kStepSeconds) / 2);
  flight.position = flight.position + moved * flip;
  flight.velocity = flight.velocity + gravity * seconds;
}

// `flights` go from the oldest. One step of all is quicker than all steps of one, each of which
// would wait for the last.
void takeWholeSteps(std::span<Flight> flights, Vec2 gravity, double flip, WorkMeter& work) {
  double steps = 0;
  for (const Flight& flight : flights) steps += flight.steps;
  work.charge(steps, "moving particles");
  for (int64_t step = 1; !flights.empty(); ++step) {
    while (!flights.empty() && flights.back().steps < static_cast<double>(step)) {
      flights = flights.first(flights.size() - 1);
    }
    for (Flight& flight : flights) takeStep(flight, gravity, flip, 1);
  }
}

void moveToNow(const Emitter& e, std::span<Flight> flights, WorkMeter& work) {
  const Vec2 gravity{e.gravityx, e.gravityy};
  const bool curves = e.radialAcceleration != 0 || e.radialAccelVariance != 0 ||
                      e.tangentialAcceleration != 0 || e.tangentialAccelVariance != 0;
  if (curves) takeWholeSteps(flights, gravity, flipOf(e), work);
  for (Flight& flight : flights) {
    if (!curves) skipWholeSteps(flight, gravity, flipOf(e));
    takeStep(flight, gravity, flipOf(e), flight.steps - std::floor(flight.steps));
  }
}

}  // namespace

std::vector<Particle> particlesAt(const Emitter& emitter, int seed, double seconds,
                                  WorkMeter& work) {
  const double now = stepsIn(seconds);
  const std::vector<Birth> births = birthsAliveAt(emitter, seed, now, work);
  work.charge(kWorkPerParticle * static_cast<double>(births.size()), "moving particles");
  std::vector<Particle> particles;
  particles.reserve(births.size());
  std::vector<Flight> flights;
  for (const Birth& birth : births) {
    const double age = now - birth.step;
    const double share = age / birth.life;
    ParticleRandom random(seed, birth.number);
    Particle& particle = particles.emplace_back();
    particle.emittedAt = std::min(birth.step + 1, now) * kStepSeconds;
    particle.color = colorOf(emitter, random, share);
    particle.size = sideOf(emitter, random, share);
    const double firstTurn = random.vary(emitter.rotationStart, emitter.rotationStartVariance);
    const double lastTurn = random.vary(emitter.rotationEnd, emitter.rotationEndVariance);
    particle.rotation = partWay(firstTurn, lastTurn, share);
    if (emitter.emitterType == Emitter::kRadiusEmitter) {
      particle.position = positionOnOrbit(emitter, random, age * kStepSeconds, share);
      continue;
    }
    const Vec2 velocity = flights.emplace_back(launch(emitter, random, age)).velocity;
    if (emitter.rotationIsDir != 0) {
      particle.rotation -= firstTurn + std::atan2(velocity.y, velocity.x) / radians(1);
    }
  }
  moveToNow(emitter, flights, work);
  for (size_t i = 0; i < flights.size(); ++i) particles[i].position = flights[i].position;
  return particles;
}

std::string_view reasonForNoParticles(const Emitter& e) {
  const auto most = [](double value, double variance) { return value + std::abs(variance); };
  if (e.maxParticles < 1) return "maxParticles is 0";
  if (most(e.particleLifespan, e.particleLifespanVariance) <= 0 ||
      (e.particleLifespan < 0 && e.emissionRate == Emitter::kKeepFull)) {
    return "particleLifespan is not above 0";
  }
  if (most(e.startParticleSize, e.startParticleSizeVariance) <= 0 &&
      most(e.finishParticleSize, e.finishParticleSizeVariance) <= 0) {
    return "startParticleSize and finishParticleSize are 0";
  }
  const double strongest = std::max({most(e.startColorRed, e.startColorVarianceRed),
                                     most(e.startColorGreen, e.startColorVarianceGreen),
                                     most(e.startColorBlue, e.startColorVarianceBlue),
                                     most(e.startColorAlpha, e.startColorVarianceAlpha),
                                     most(e.finishColorRed, e.finishColorVarianceRed),
                                     most(e.finishColorGreen, e.finishColorVarianceGreen),
                                     most(e.finishColorBlue, e.finishColorVarianceBlue),
                                     most(e.finishColorAlpha, e.finishColorVarianceAlpha)});
  return strongest <= 0 ? "startColor and finishColor are transparent" : "";
}

}  // namespace offstage::renderer
