#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "renderer/particles/particles.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// The rule of cocos2d-x 3.17's ParticleSystem::update, run one frame after another. It shares
// nothing with the renderer, and has random numbers of its own. Only red varies among the colours.
class SteppedEngine {
 public:
  explicit SteppedEngine(const Emitter& emitter) : e_(emitter) {}

  void step() {
    emit();
    for (Live& live : living_) live.secondsLeft -= kDt;
    std::erase_if(living_, [](const Live& live) { return live.secondsLeft <= kRounding; });
    for (Live& live : living_) {
      e_.emitterType == 0 ? fall(live) : orbit(live);
      live.shown.size = std::max(0.0, live.shown.size + live.growth * kDt);
      live.shown.rotation += live.spin * kDt;
      live.shown.color.r += static_cast<float>(live.reddening * kDt);
    }
  }

  std::vector<Particle> particles() const {
    std::vector<Particle> shown;
    shown.reserve(living_.size());
    for (const Live& live : living_) shown.push_back(live.shown);
    return shown;
  }

 private:
  static constexpr double kDt = 1.0 / 60;
  static constexpr double kRounding = 1e-9;

  struct Live {
    Particle shown;
    double secondsLeft = 0;
    double growth = 0;
    double spin = 0;
    double reddening = 0;
    Vec2 velocity;
    double radial = 0;
    double tangential = 0;
    double angle = 0;
    double turning = 0;
    double radius = 0;
    double widening = 0;
  };

  double about(double value, double variance) {
    return value + variance * (static_cast<double>(random_()) / 0x1p31 - 1);
  }

  void emit() {
    if (stopped_) return;
    const double gap =
        1 / (e_.emissionRate >= 0 ? e_.emissionRate : e_.maxParticles / e_.particleLifespan);
    const auto hasRoom = [&] { return static_cast<double>(living_.size()) < e_.maxParticles; };
    if (hasRoom()) counter_ += kDt;
    while (hasRoom() && counter_ + kRounding * gap >= gap) {
      living_.push_back(born());
      counter_ -= gap;
    }
    elapsed_ += kDt;
    stopped_ = e_.duration != -1 && e_.duration < elapsed_ - kRounding;
  }

  Live born() {
    Live live;
    const double life = std::max(0.0, about(e_.particleLifespan, e_.particleLifespanVariance));
    live.secondsLeft = life;
    Particle& shown = live.shown;
    shown.position = {about(0, e_.sourcePositionVariancex), about(0, e_.sourcePositionVariancey)};
    shown.color.r = std::clamp(about(e_.startColorRed, e_.startColorVarianceRed), 0.0, 1.0);
    const double lastRed =
        std::clamp(about(e_.finishColorRed, e_.finishColorVarianceRed), 0.0, 1.0);
    live.reddening = (lastRed - shown.color.r) / life;
    shown.size = std::max(0.0, about(e_.startParticleSize, e_.startParticleSizeVariance));
    const double lastSize =
        std::max(0.0, about(e_.finishParticleSize, e_.finishParticleSizeVariance));
    if (e_.finishParticleSize != -1) live.growth = (lastSize - shown.size) / life;
    shown.rotation = about(e_.rotationStart, e_.rotationStartVariance);
    live.spin = (about(e_.rotationEnd, e_.rotationEndVariance) - shown.rotation) / life;

    live.angle = radians(about(e_.angle, e_.angleVariance));
    live.velocity =
        Vec2{std::cos(live.angle), std::sin(live.angle)} * about(e_.speed, e_.speedVariance);
    live.radial = about(e_.radialAcceleration, e_.radialAccelVariance);
    live.tangential = about(e_.tangentialAcceleration, e_.tangentialAccelVariance);
    if (e_.rotationIsDir != 0) {
      shown.rotation = -std::atan2(live.velocity.y, live.velocity.x) * 180 / std::numbers::pi;
    }
    live.radius = about(e_.maxRadius, e_.maxRadiusVariance);
    const double lastRadius = about(e_.minRadius, e_.minRadiusVariance);
    if (e_.minRadius != -1) live.widening = (lastRadius - live.radius) / life;
    live.turning = radians(about(e_.rotatePerSecond, e_.rotatePerSecondVariance));
    return live;
  }

  void fall(Live& live) const {
    Vec2& at = live.shown.position;
    const double bearing = std::atan2(at.y, at.x);
    const Vec2 out = at == Vec2{} ? Vec2{} : Vec2{std::cos(bearing), std::sin(bearing)};
    live.velocity.x += (out.x * live.radial - out.y * live.tangential + e_.gravityx) * kDt;
    live.velocity.y += (out.y * live.radial + out.x * live.tangential + e_.gravityy) * kDt;
    at = at + live.velocity * (kDt * e_.yCoordFlipped);
  }

  void orbit(Live& live) const {
    live.angle += live.turning * kDt;
    live.radius += live.widening * kDt;
    live.shown.position = {-std::cos(live.angle) * live.radius,
                           -std::sin(live.angle) * live.radius * e_.yCoordFlipped};
  }

  Emitter e_;
  std::mt19937 random_{1};
  std::vector<Live> living_;
  double counter_ = 0;
  double elapsed_ = 0;
  bool stopped_ = false;
};

}  // namespace offstage
