#include "protocol/model/emitter.hpp"

#include <algorithm>
#include <utility>

namespace offstage::protocol {
namespace {

using EmitterKey = std::pair<std::string_view, double Emitter::*>;

constexpr EmitterKey kEmitterKeys[] = {
    {"maxParticles", &Emitter::maxParticles},
    {"duration", &Emitter::duration},
    {"emissionRate", &Emitter::emissionRate},
    {"particleLifespan", &Emitter::particleLifespan},
    {"particleLifespanVariance", &Emitter::particleLifespanVariance},
    {"emitterType", &Emitter::emitterType},
    {"angle", &Emitter::angle},
    {"angleVariance", &Emitter::angleVariance},
    {"yCoordFlipped", &Emitter::yCoordFlipped},
    {"positionType", &Emitter::positionType},
    {"sourcePositionx", &Emitter::sourcePositionx},
    {"sourcePositiony", &Emitter::sourcePositiony},
    {"sourcePositionVariancex", &Emitter::sourcePositionVariancex},
    {"sourcePositionVariancey", &Emitter::sourcePositionVariancey},
    {"speed", &Emitter::speed},
    {"speedVariance", &Emitter::speedVariance},
    {"gravityx", &Emitter::gravityx},
    {"gravityy", &Emitter::gravityy},
    {"radialAcceleration", &Emitter::radialAcceleration},
    {"radialAccelVariance", &Emitter::radialAccelVariance},
    {"tangentialAcceleration", &Emitter::tangentialAcceleration},
    {"tangentialAccelVariance", &Emitter::tangentialAccelVariance},
    {"rotationIsDir", &Emitter::rotationIsDir},
    {"maxRadius", &Emitter::maxRadius},
    {"maxRadiusVariance", &Emitter::maxRadiusVariance},
    {"minRadius", &Emitter::minRadius},
    {"minRadiusVariance", &Emitter::minRadiusVariance},
    {"rotatePerSecond", &Emitter::rotatePerSecond},
    {"rotatePerSecondVariance", &Emitter::rotatePerSecondVariance},
    {"startParticleSize", &Emitter::startParticleSize},
    {"startParticleSizeVariance", &Emitter::startParticleSizeVariance},
    {"finishParticleSize", &Emitter::finishParticleSize},
    {"finishParticleSizeVariance", &Emitter::finishParticleSizeVariance},
    {"rotationStart", &Emitter::rotationStart},
    {"rotationStartVariance", &Emitter::rotationStartVariance},
    {"rotationEnd", &Emitter::rotationEnd},
    {"rotationEndVariance", &Emitter::rotationEndVariance},
    {"startColorRed", &Emitter::startColorRed},
    {"startColorGreen", &Emitter::startColorGreen},
    {"startColorBlue", &Emitter::startColorBlue},
    {"startColorAlpha", &Emitter::startColorAlpha},
    {"startColorVarianceRed", &Emitter::startColorVarianceRed},
    {"startColorVarianceGreen", &Emitter::startColorVarianceGreen},
    {"startColorVarianceBlue", &Emitter::startColorVarianceBlue},
    {"startColorVarianceAlpha", &Emitter::startColorVarianceAlpha},
    {"finishColorRed", &Emitter::finishColorRed},
    {"finishColorGreen", &Emitter::finishColorGreen},
    {"finishColorBlue", &Emitter::finishColorBlue},
    {"finishColorAlpha", &Emitter::finishColorAlpha},
    {"finishColorVarianceRed", &Emitter::finishColorVarianceRed},
    {"finishColorVarianceGreen", &Emitter::finishColorVarianceGreen},
    {"finishColorVarianceBlue", &Emitter::finishColorVarianceBlue},
    {"finishColorVarianceAlpha", &Emitter::finishColorVarianceAlpha},
    {"blendFuncSource", &Emitter::blendFuncSource},
    {"blendFuncDestination", &Emitter::blendFuncDestination},
};
static_assert(std::size(kEmitterKeys) * sizeof(double) == sizeof(Emitter));

}  // namespace

double Emitter::* emitterMember(std::string_view key) {
  const auto* found = std::ranges::find(kEmitterKeys, key, &EmitterKey::first);
  return found != std::end(kEmitterKeys) ? found->second : nullptr;
}

}  // namespace offstage::protocol
