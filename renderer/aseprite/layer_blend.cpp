#include "renderer/aseprite/layer_blend.hpp"

#include <algorithm>
#include <cmath>

namespace offstage::renderer {
namespace {

int screenLevels(int a, int b) { return a + b - multiplyLevels(a, b); }

int divideLevels(int a, int b) {
  if (a == 0) return 0;
  return a >= b ? 255 : (a * 255 + b / 2) / b;
}

int hardLightLevels(int under, int over) {
  return over < 128 ? multiplyLevels(under, 2 * over) : screenLevels(under, 2 * over - 255);
}

int softLightLevels(double under, double over) {
  const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
  const double room = over <= 0.5 ? under * (1 - under) : lifted - under;
  return static_cast<int>(std::lround(255 * (under + (2 * over - 1) * room)));
}

int mixLevels(int under, int over, LayerBlend blend) {
  switch (blend) {
    case LayerBlend::Multiply:
      return multiplyLevels(under, over);
    case LayerBlend::Screen:
      return screenLevels(under, over);
    case LayerBlend::Overlay:
      return hardLightLevels(over, under);
    case LayerBlend::Darken:
      return std::min(under, over);
    case LayerBlend::Lighten:
      return std::max(under, over);
    case LayerBlend::ColorDodge:
      return divideLevels(under, 255 - over);
    case LayerBlend::ColorBurn:
      return 255 - divideLevels(255 - under, over);
    case LayerBlend::HardLight:
      return hardLightLevels(under, over);
    case LayerBlend::SoftLight:
      return softLightLevels(under / 255.0, over / 255.0);
    case LayerBlend::Difference:
      return std::abs(under - over);
    case LayerBlend::Exclusion:
      return under + over - 2 * multiplyLevels(under, over);
    case LayerBlend::Addition:
      return std::min(under + over, 255);
    case LayerBlend::Subtract:
      return std::max(under - over, 0);
    case LayerBlend::Divide:
      return divideLevels(under, over);
    default:
      return over;
  }
}

using UnitRgb = std::array<double, 3>;  // From 0 to 1.

double luminosityOf(const UnitRgb& color) {
  return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

UnitRgb withLuminosityOf(UnitRgb color, const UnitRgb& model) {
  const double shift = luminosityOf(model) - luminosityOf(color);
  for (double& level : color) level += shift;
  const double grey = luminosityOf(color);
  const auto [least, most] = std::ranges::minmax(color);
  for (double& level : color) {
    if (least < 0 && grey > least) level = grey + (level - grey) * grey / (grey - least);
    if (most > 1 && most > grey) level = grey + (level - grey) * (1 - grey) / (most - grey);
  }
  return color;
}

UnitRgb withSaturationOf(UnitRgb color, const UnitRgb& model) {
  const double saturation = std::ranges::max(model) - std::ranges::min(model);
  const auto [least, most] = std::ranges::minmax(color);
  for (double& level : color)
    level = most > least ? (level - least) * saturation / (most - least) : 0;
  return color;
}

UnitRgb mixWholeColors(const UnitRgb& below, const UnitRgb& above, LayerBlend blend) {
  if (blend == LayerBlend::Hue) return withLuminosityOf(withSaturationOf(above, below), below);
  if (blend == LayerBlend::Color) return withLuminosityOf(above, below);
  if (blend == LayerBlend::Luminosity) return withLuminosityOf(below, above);
  return withLuminosityOf(withSaturationOf(below, above), below);
}

// With the alpha of `over`.
AsepriteColor mixColors(AsepriteColor under, AsepriteColor over, LayerBlend blend) {
  if (blend < LayerBlend::Hue || blend > LayerBlend::Luminosity) {
    for (int i = 0; i < 3; ++i) over[i] = mixLevels(under[i], over[i], blend);
    return over;
  }
  const auto rgbOf = [](AsepriteColor c) {
    return UnitRgb{c[0] / 255.0, c[1] / 255.0, c[2] / 255.0};
  };
  const UnitRgb mixed = mixWholeColors(rgbOf(under), rgbOf(over), blend);
  for (int i = 0; i < 3; ++i)
    over[i] = static_cast<uint8_t>(std::clamp(255 * mixed[i], 0.0, 255.0));
  return over;
}

AsepriteColor coverWith(AsepriteColor under, const AsepriteColor& over, int alpha) {
  const int joint = screenLevels(under[3], alpha);
  for (int i = 0; i < 3; ++i) under[i] += (over[i] - under[i]) * alpha / joint;
  under[3] = joint;
  return under;
}

}  // namespace

AsepriteColor blendOver(AsepriteColor under, AsepriteColor over, LayerBlend blend, int opacity) {
  const int alpha = multiplyLevels(over[3], opacity);
  if (alpha == 0) return under;
  AsepriteColor result = coverWith(under, over, alpha);
  if (blend == LayerBlend::Normal || under[3] == 0) return result;
  // As in Aseprite, the result moves towards the blended colour twice: by the alpha of `under`, and
  // then by the product of both alphas.
  const AsepriteColor mixed = coverWith(under, mixColors(under, over, blend), alpha);
  for (const int share : {int{under[3]}, multiplyLevels(under[3], alpha)}) {
    for (int i = 0; i < 3; ++i) result[i] += multiplyLevels(mixed[i] - result[i], share);
  }
  return result;
}

}  // namespace offstage::renderer
