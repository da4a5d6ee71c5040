#pragma once

#include <fmt/core.h>

#include "renderer/drawables/common/painter.hpp"
#include "renderer/drawables/common/source_warnings.hpp"
#include "renderer/effects/layer.hpp"
#include "renderer/fills/images/particle_fill.hpp"
#include "renderer/record/placement_transform.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Particles> {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Origin, BoxCorners::Square, Drawn::Flat};

  Painter(const protocol::Particles& fields, const MeasureInput& input)
      : fields_(fields),
        place_(input.drawable.place),
        placement_(input.drawable.placement),
        size_(input.givenSize()),
        sources_(input.resources.particles) {}

  Size size() const { return size_; }

  Ink ink(const View& view) const {
    const Rect& reach = system(view).reach;
    return {reach.empty() ? Rect{} : emitterToLocal(view).boundsOf(reach)};
  }

  void warn(WarningLog& warnings, Place place, const View& view) const {
    const protocol::Emitter& emitter = system(view).emitter;
    warnOfSource(system(view).texture, warnings, place);
    std::string_view reason = reasonForNoParticles(emitter);
    if (reason.empty() && !sources_.hasTime()) {
      reason = R"(the emitter starts at time 0; give the document a "time" or "frames")";
    }
    if (!reason.empty()) {
      warnings.add(WarningCode::NothingToDraw, fmt::format("no particle shows: {}", reason), place);
    }
    if (ParticleBlending(emitter).isExact()) return;
    warnings.add(WarningCode::UnsupportedFeature,
                 fmt::format("the blend function {}, {} is drawn as the nearest that is known",
                             emitter.blendFuncSource, emitter.blendFuncDestination),
                 place);
  }

  void paint(PaintContext& context, const View& view) const {
    const auto fill = [&](View own) {
      own.transform = own.transform * emitterToLocal(own);
      fillParticles(context, system(view).particles, system(view).texture,
                    ParticleBlending(system(view).emitter), own);
    };
    // One draw call reads its backdrop once, and particles overlap.
    if (Material(kWhite, view).state.readsBackdrop()) return paintLayer(context, {}, view, fill);
    fill(view);
  }

 private:
  struct System {
    protocol::Emitter emitter;
    const SourceImage& texture;
    std::vector<Particle> particles;
    Rect reach;
  };

  // Made when it is first needed, since the box does not depend on it.
  const System& system(const View& view) const {
    if (system_) return *system_;
    const auto made = std::make_shared<System>(
        System{sources_.emitterOf(fields_, place_), sources_.textureOf(fields_, place_)});
    made->particles = blame(place_, [&] {
      return particlesAt(made->emitter, fields_.seed, fields_.time, sources_.work());
    });
    if (fields_.path && made->emitter.positionType != protocol::Emitter::kGrouped) {
      leaveBehind(made->particles, view.yUp);
    }
    for (const Particle& particle : made->particles) {
      const double half = particle.size * (particle.rotation == 0 ? 0.5 : std::numbers::sqrt2 / 2);
      made->reach =
          made->reach.united(Rect{}.inflated(half).moved(particle.position.x, particle.position.y));
    }
    return *(system_ = made);
  }

  // Moves each particle to where the node was when it was emitted.
  void leaveBehind(std::span<Particle> particles, bool yUp) const {
    const Affine toParent = transformOf(placement_, yUp) * Affine::scaling(1, yUp ? 1 : -1);
    if (!toParent.invertible()) return;
    const Affine fromParent = toParent.inverse();
    for (Particle& particle : particles) {
      particle.position =
          particle.position + fromParent.apply(fields_.path->positionAt(particle.emittedAt));
    }
  }

  // An effect is the same way up whichever way y counts.
  Affine emitterToLocal(const View& view) const {
    const protocol::Emitter& emitter = system(view).emitter;
    const Vec2 at =
        fields_.isPlaced ? Vec2{} : Vec2{emitter.sourcePositionx, emitter.sourcePositiony};
    return Affine::translation(at) * Affine::scaling(1, view.yUp ? 1 : -1);
  }

  const protocol::Particles& fields_;
  Place place_;
  const protocol::Placement& placement_;
  Size size_;
  ParticleSources& sources_;
  mutable std::shared_ptr<const System> system_;
};

}  // namespace offstage::renderer
