#include <cmath>

#include "renderer/particles/particle_blending.hpp"
#include "renderer/particles/particle_file.hpp"
#include "renderer/particles/particles.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {

void fuzzParticles(std::string_view input) {
  const auto error = refusalOf([&] {
    const ParticleFile file = readParticleFile(input);
    const Emitter emitter = emitterOf(file, {});
    const ParticleBlending blending(emitter);
    for (const double seconds : {0.51, 1e6}) {
      WorkMeter work(2'000'000);
      const std::vector<Particle> particles = particlesAt(emitter, 0, seconds, work);
      require(static_cast<double>(particles.size()) <= emitter.maxParticles,
              "no more are alive than maxParticles");
      for (const Particle& particle : particles) {
        const auto [r, g, b, a] = blending.prepare(particle.color);
        require(std::isfinite(particle.position.x + particle.position.y + particle.size +
                              particle.rotation + r + g + b + a),
                "a particle is finite");
      }
    }
    unpackTexture(file.textureImageData, 1 << 20);
  });
  if (error) require(error->pointer.empty(), "a file's error does not point into the document");
}

}  // namespace offstage
