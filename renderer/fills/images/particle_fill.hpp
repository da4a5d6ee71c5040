#pragma once

#include <span>

#include "renderer/particles/particle_blending.hpp"
#include "renderer/particles/particles.hpp"
#include "renderer/record/paint_context.hpp"
#include "renderer/resources/images/source_image.hpp"

namespace offstage::renderer {

// Paints each as a square of the texture, all in one command. The view's transform is the
// emitter's space, with y up. Its blend mode, unless that is normal, replaces the blending's, and
// must not read the backdrop.
void fillParticles(PaintContext& context, std::span<const Particle> particles,
                   const SourceImage& texture, const ParticleBlending& blending, View view);

}  // namespace offstage::renderer
