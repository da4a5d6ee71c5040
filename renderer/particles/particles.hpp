#pragma once

#include <vector>

#include "protocol/base/color.hpp"
#include "protocol/base/geometry.hpp"
#include "protocol/model/emitter.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

struct Particle {
  Vec2 position;  // Of its middle, from the emitter, with y up.
  double size = 0;
  double rotation = 0;  // Clockwise.
  Color color;
  double emittedAt = 0;  // In seconds: the end of its first step, or now.
};

// What cocos2d-x shows after running for `seconds` at 60 steps a second, oldest first. Between two
// steps, a particle is on its way from one to the next.
std::vector<Particle> particlesAt(const protocol::Emitter& emitter, int seed, double seconds,
                                  WorkMeter& work);

// Why the emitter shows nothing at any time, or an empty string.
std::string_view reasonForNoParticles(const protocol::Emitter& emitter);

}  // namespace offstage::renderer
