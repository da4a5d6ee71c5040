#pragma once

#include <cstdint>

#include "protocol/base/color.hpp"
#include "protocol/model/emitter.hpp"
#include "protocol/model/paint.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// A pair of GL blend factors, as changes to the texture and the colour after which one of our blend
// modes gives the engine's pixels over an opaque background. The engine premultiplies its textures
// whatever the factors are.
class ParticleBlending {
 public:
  explicit ParticleBlending(const protocol::Emitter& emitter);

  // If not, the nearest pair stands in.
  bool isExact() const { return exact_; }
  protocol::Blend mode() const { return mode_; }
  // Equal for two that change a texture alike.
  uint32_t textureKey() const;

  void prepare(PremultipliedImage& texture) const;
  // It may be brighter than white, where the factors give light without covering.
  Color prepare(const Color& color) const;

 private:
  enum class Weight : uint8_t { Zero, One, Alpha, Itself };  // What multiplies the source.
  enum class Cover : uint8_t { ByAlpha, Whole, None };       // What it hides of the background.

  static Color weighted(const Color& color, Weight weight, Cover cover);

  Weight weight_ = Weight::One;
  Cover cover_ = Cover::ByAlpha;
  protocol::Blend mode_ = protocol::Blend::Normal;
  bool premultipliesColor_ = false;
  bool exact_ = true;
};

}  // namespace offstage::renderer
