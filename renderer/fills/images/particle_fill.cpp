#include "renderer/fills/images/particle_fill.hpp"

#include <bit>

#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// All sizes up to this one fit on one atlas page together.
constexpr unsigned kLargestParticleTexture = 1024;
constexpr Rect kUnitParticle{-0.5, -0.5, 0.5, 0.5};

// The texture at each power of two that some particle needs, like a mipmap.
class ParticleSprites {
 public:
  ParticleSprites(PaintContext& context, const SourceImage& texture,
                  const ParticleBlending& blending)
      : context_(context), texture_(texture), blending_(blending) {}

  const PlacedSprite& forSide(double pixels) {
    const double wanted = std::clamp<double>(std::ceil(pixels - 1e-6), 2, kLargestParticleTexture);
    const unsigned side = std::bit_ceil(static_cast<unsigned>(wanted));
    const PlacedSprite*& level = levels_[std::countr_zero(side)];
    if (level == nullptr) level = &make(static_cast<int>(side));
    return *level;
  }

 private:
  const PlacedSprite& make(int side) {
    const Rect whole = toRect(texture_.size);
    const PixelSize size{std::min(side, texture_.size.width), std::min(side, texture_.size.height)};
    const double work = texture_.workToResample(whole, size) + 6.0 * size.area();
    return context_.atlas.sprite(digestOf(texture_.digest, size, blending_.textureKey()), work,
                                 [&] {
                                   PremultipliedImage image = texture_.resample(whole, size);
                                   blending_.prepare(image);
                                   return Sprite(image, Sprite::Border::Transparent);
                                 });
  }

  PaintContext& context_;
  const SourceImage& texture_;
  const ParticleBlending& blending_;
  std::array<const PlacedSprite*, std::bit_width(kLargestParticleTexture)> levels_{};
};

// As in the engine, its edges are not anti-aliased.
void fillParticleSquare(Recorder& recorder, const Material& material, const Affine& toDevice,
                        const Clip& clip) {
  if (!toDevice.keepsAxes())
    return recorder.fill(material, cornersOf(kUnitParticle, toDevice), clip);
  const Rect square = toDevice.boundsOf(kUnitParticle);
  const auto nearest = [](double edge) { return std::ceil(edge - 0.5); };
  recorder.fill(material,
                roundOut({nearest(square.left), nearest(square.top), nearest(square.right),
                          nearest(square.bottom)}),
                clip);
}

void fillParticleSprite(Recorder& recorder, Material material, const PlacedSprite& placed,
                        const Affine& toDevice, const Clip& clip) {
  const Sprite& sprite = *placed.sprite;
  if (sprite.ink.empty()) return;
  const PixelSize size = sprite.size();
  // The texture's top is up.
  const Affine texelsToDevice =
      toDevice * Affine{1.0 / size.width, 0, 0, -1.0 / size.height, -0.5, 0.5};
  material.addImage(placed.slot, texelsToDevice.inverse(), texelCenters(size), Filter::Bilinear);
  material.shortcuts.opaque = false;
  if (hasTransparentEdge(sprite))
    return sprite.outline.fill(recorder, material, texelsToDevice, clip);
  fillParticleSquare(recorder, material, toDevice, clip);
}

}  // namespace

void fillParticles(PaintContext& context, std::span<const Particle> particles,
                   const SourceImage& texture, const ParticleBlending& blending, View view) {
  constexpr double kSmallestSide = 0.01;
  if (view.blend == protocol::Blend::Normal) view.blend = blending.mode();
  const double scale = view.transform.largestAxisScale();
  ParticleSprites sprites(context, texture, blending);
  for (const Particle& particle : particles) {
    const double side = particle.size * scale;
    const Affine toDevice = view.transform * Affine::translation(particle.position) *
                            Affine::rotation(-particle.rotation) *
                            Affine::scaling(particle.size, particle.size);
    if (side < kSmallestSide || !toDevice.invertible()) continue;
    if (!toDevice.boundsOf(kUnitParticle).overlaps(view.clip.rect)) continue;
    const Color color = blending.prepare(particle.color);
    if (view.silhouette) {
      fillParticleSquare(context.recorder, Material(kWhite), toDevice, view.clip);
    } else if (color.a > 0) {
      fillParticleSprite(context.recorder, Material(color, view), sprites.forSide(side), toDevice,
                         view.clip);
    }
  }
}

}  // namespace offstage::renderer
