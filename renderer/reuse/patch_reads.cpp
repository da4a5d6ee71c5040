#include "renderer/reuse/patch_reads.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/queue/mask_texel.hpp"

namespace offstage::renderer {
namespace {

Rect rectOfConstant(const Float4& edges) { return {edges[0], edges[1], edges[2], edges[3]}; }

}  // namespace

PatchConstants::PatchConstants(const Frame& frame, const Program& program, const Patch& patch)
    : program_(program) {
  OFFSTAGE_ASSERT(patch.firstConstant + program.constants() <= frame.constants.size());
  std::copy_n(&frame.constants[patch.firstConstant], program.constants(), values_.begin());
}

size_t PatchConstants::firstOf(Input input) const {
  if (input == Input::RampTexture) return 1;
  return 1 + program_.fillConstants() +
         (input == Input::MaskTexture ? program_.imageConstants() : 0);
}

// The places that are sampled, before the filter spreads them.
Rect PatchConstants::readOfImage(const PixelRect& part) const {
  const Float4* image = &values_[firstOf(Input::ImageTexture)];
  const Rect confines = rectOfConstant(image[2]);
  Rect places;
  Vec2 origin;
  if (program_.filter == Filter::Blur) {
    const double reach = std::max(image[0][2], std::ranges::max(image[3]));
    const Vec2 along{std::abs(image[0][0]) * reach, std::abs(image[0][1]) * reach};
    places = toRect(part).moved(image[1][0], image[1][1]);
    places = {places.left - along.x, places.top - along.y, places.right + along.x,
              places.bottom + along.y};
  } else {
    const Affine map{image[0][0], image[0][1], image[0][2], image[0][3], image[1][0], image[1][1]};
    places = map.boundsOf(toRect(part));
    origin = {image[1][2], image[1][3]};
  }
  // The shader works in single precision, whose error grows with the map's terms.
  places = places.inflated(0.5 + 1e-6 * (std::abs(image[1][0]) + std::abs(image[1][1])));
  if (program_.repeat || places.empty() || confines.left > confines.right ||
      confines.top > confines.bottom) {
    return confines.moved(origin.x, origin.y);
  }
  return Rect{std::clamp(places.left, confines.left, confines.right),
              std::clamp(places.top, confines.top, confines.bottom),
              std::clamp(places.right, confines.left, confines.right),
              std::clamp(places.bottom, confines.top, confines.bottom)}
      .moved(origin.x, origin.y);
}

PixelRect PatchConstants::read(Input input, const PixelRect& bounds, const PixelRect& part) const {
  if (input == Input::ClipTexture) return part;
  PixelRect texels;
  if (input == Input::ImageTexture) {
    texels = roundOut(readOfImage(part).inflated(0.5));
  } else if (input == Input::RampTexture) {
    const auto [x, y, toLast, unused] = values_[firstOf(input) + 2];
    texels = roundOut(Rect::fromSize(x, y, toLast + 1, 1));
  } else {
    const Float4& map = values_[firstOf(input)];
    texels = {maskTexel(map, 0, part.left), maskTexel(map, 1, part.top),
              maskTexel(map, 0, part.right - 1) + 1, maskTexel(map, 1, part.bottom - 1) + 1};
  }
  return texels.moved(bounds.left, bounds.top);
}

void PatchConstants::followMove(Input input, int x, int y) {
  if (input == Input::ClipTexture) return;  // It is found by its texture's bounds.
  const auto move = [&](size_t constant, size_t component) {
    values_[firstOf(input) + constant][component] += static_cast<float>(x);
    values_[firstOf(input) + constant][component + 1] += static_cast<float>(y);
  };
  if (input == Input::RampTexture) return move(2, 0);
  if (input == Input::MaskTexture) return move(0, 2);
  if (program_.filter != Filter::Blur) return move(1, 2);
  move(1, 0);
  move(2, 0);
  move(2, 2);
}

}  // namespace offstage::renderer
