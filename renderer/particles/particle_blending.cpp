#include "renderer/particles/particle_blending.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace offstage::renderer {
namespace {

// With GL's values, which a plist holds.
enum class Factor {
  Zero = 0,
  One = 1,
  SourceColor = 768,
  OneMinusSourceColor = 769,
  SourceAlpha = 770,
  OneMinusSourceAlpha = 771,
  TargetAlpha = 772,
  OneMinusTargetAlpha = 773,
  OneMinusTargetColor = 775,
  SourceAlphaSaturate = 776,
};

// What a factor comes to where the target is opaque.
Factor factorOnOpaque(double number) {
  const auto factor = static_cast<Factor>(static_cast<int>(number));
  if (factor == Factor::TargetAlpha) return Factor::One;
  const bool isZero =
      factor == Factor::OneMinusTargetAlpha || factor == Factor::SourceAlphaSaturate;
  return isZero ? Factor::Zero : factor;
}

}  // namespace

// The engine premultiplies a particle's colour only for the pair One, OneMinusSourceAlpha.
ParticleBlending::ParticleBlending(const protocol::Emitter& emitter)
    : premultipliesColor_(emitter.blendFuncSource == 1 && emitter.blendFuncDestination == 771) {
  const Factor source = factorOnOpaque(emitter.blendFuncSource);
  const Factor target = factorOnOpaque(emitter.blendFuncDestination);
  if ((source == Factor::One && target == Factor::OneMinusSourceColor) ||
      (source == Factor::OneMinusTargetColor && target == Factor::One)) {
    mode_ = protocol::Blend::Screen;
    cover_ = Cover::None;
    return;
  }
  if (source == Factor::Zero) {
    weight_ = Weight::Zero;
  } else if (source == Factor::SourceColor) {
    weight_ = Weight::Itself;
  } else if (source != Factor::One) {
    weight_ = Weight::Alpha;
    exact_ = source == Factor::SourceAlpha;
  }
  if (target == Factor::Zero) {
    cover_ = Cover::Whole;
  } else if (target == Factor::One || target == Factor::OneMinusSourceColor) {
    mode_ = target == Factor::One ? protocol::Blend::Add : protocol::Blend::Screen;
    cover_ = Cover::None;
    exact_ = exact_ && target == Factor::One;
  } else if (target != Factor::OneMinusSourceAlpha) {
    exact_ = false;
  }
}

uint32_t ParticleBlending::textureKey() const {
  return static_cast<uint32_t>(weight_) << 8 | static_cast<uint32_t>(cover_);
}

// A colour that only adds light gets the least alpha that can hold it, so that black leaves a
// transparent frame transparent.
Color ParticleBlending::weighted(const Color& color, Weight weight, Cover cover) {
  const auto channel = [&](float value) {
    if (weight == Weight::Zero) return 0.F;
    if (weight == Weight::One) return value;
    return value * (weight == Weight::Alpha ? color.a : value);
  };
  Color result{channel(color.r), channel(color.g), channel(color.b), color.a};
  if (cover == Cover::Whole) result.a = 1;
  if (cover == Cover::None) result.a = std::max({result.r, result.g, result.b});
  return result;
}

void ParticleBlending::prepare(PremultipliedImage& texture) const {
  const auto level = [](float value) { return static_cast<uint8_t>(std::lrint(value * 255)); };
  for (size_t at = 0; at < texture.bytes.size(); at += 4) {
    uint8_t* texel = &texture.bytes[at];
    const auto channel = [&](int i) { return static_cast<float>(texel[i]) / 255; };
    const auto [r, g, b, a] =
        weighted({channel(0), channel(1), channel(2), channel(3)}, weight_, cover_);
    std::ranges::copy(std::array{level(r), level(g), level(b), level(a)}, texel);
  }
}

Color ParticleBlending::prepare(const Color& color) const {
  if (premultipliesColor_) return color;
  const auto [r, g, b, a] = weighted(color, weight_, cover_);
  if (std::max({r, g, b, a}) == 0) return {};
  const float alpha = std::max(a, 1e-4F);
  return {r / alpha, g / alpha, b / alpha, alpha};
}

}  // namespace offstage::renderer
