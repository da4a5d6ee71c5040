#pragma once

#include <functional>
#include <string_view>

#include "protocol/base/geometry.hpp"

namespace offstage::protocol {

constexpr int kMostParticles = 200'000;

// The numbers of a cocos2d-x particle system, under the names that its plist has. A particle takes
// each value plus or minus its variance. y points up, and angles are in degrees.
struct Emitter {
  static constexpr double kForever = -1;    // As a duration.
  static constexpr double kAsAtStart = -1;  // As a finishing size or radius.
  static constexpr double kKeepFull = -1;   // As an emission rate: maxParticles in each lifespan.
  static constexpr double kRadiusEmitter = 1;  // As an emitter type. Gravity is 0.
  static constexpr double kGrouped = 2;        // As a position type: they move with their node.

  double maxParticles = 0;
  double duration = kForever;
  double emissionRate = kKeepFull;
  double particleLifespan = 0;
  double particleLifespanVariance = 0;
  double emitterType = 0;
  double angle = 0;
  double angleVariance = 0;
  double yCoordFlipped = 1;
  double positionType = kGrouped;
  double sourcePositionx = 0;
  double sourcePositiony = 0;

  double sourcePositionVariancex = 0;
  double sourcePositionVariancey = 0;
  double speed = 0;
  double speedVariance = 0;
  double gravityx = 0;
  double gravityy = 0;
  double radialAcceleration = 0;
  double radialAccelVariance = 0;
  double tangentialAcceleration = 0;
  double tangentialAccelVariance = 0;
  double rotationIsDir = 0;

  double maxRadius = 0;  // At birth, even if minRadius, at death, is larger.
  double maxRadiusVariance = 0;
  double minRadius = 0;
  double minRadiusVariance = 0;
  double rotatePerSecond = 0;
  double rotatePerSecondVariance = 0;

  double startParticleSize = 0;
  double startParticleSizeVariance = 0;
  double finishParticleSize = 0;
  double finishParticleSizeVariance = 0;
  double rotationStart = 0;
  double rotationStartVariance = 0;
  double rotationEnd = 0;
  double rotationEndVariance = 0;

  double startColorRed = 0;
  double startColorGreen = 0;
  double startColorBlue = 0;
  double startColorAlpha = 0;
  double startColorVarianceRed = 0;
  double startColorVarianceGreen = 0;
  double startColorVarianceBlue = 0;
  double startColorVarianceAlpha = 0;
  double finishColorRed = 0;
  double finishColorGreen = 0;
  double finishColorBlue = 0;
  double finishColorAlpha = 0;
  double finishColorVarianceRed = 0;
  double finishColorVarianceGreen = 0;
  double finishColorVarianceBlue = 0;
  double finishColorVarianceAlpha = 0;

  double blendFuncSource = 1;  // GL's numbers for its blend factors.
  double blendFuncDestination = 771;
};

struct EmitterPath {
  std::function<Vec2(double seconds)> positionAt;  // The node's x and y.
};

// The member that a plist's key or a node's field fills, or null.
double Emitter::* emitterMember(std::string_view key);

}  // namespace offstage::protocol
