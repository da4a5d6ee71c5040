#include "renderer/fills/paints/gradient_ramp.hpp"

#include <bit>

namespace offstage::renderer {
namespace {

// Colours are interpolated premultiplied, as in CSS.
Sprite makeRamp(Stops stops, const RampRange& range, int length) {
  PremultipliedImage ramp({length, 1});
  size_t next = 0;
  for (int x = 0; x < length; ++x) {
    const double offset = std::lerp(range.first, range.last, x / (length - 1.0));
    // The first texel also stands for all that lies before the gradient, unless that repeats.
    const bool takesEarlier = x == (range.repeat ? length - 1 : 0);
    while (next < stops.size() &&
           (takesEarlier ? stops[next].offset < offset : stops[next].offset <= offset)) {
      ++next;
    }
    const protocol::GradientStop& before = stops[next > 0 ? next - 1 : 0];
    const protocol::GradientStop& after = stops[std::min(next, stops.size() - 1)];
    const double span = after.offset - before.offset;
    const double part = span > 0 ? (offset - before.offset) / span : 0;
    const Float4 from = premultiplied(before.color);
    const Float4 to = premultiplied(after.color);
    for (int i = 0; i < 4; ++i) {
      ramp.at(x, 0)[i] = static_cast<uint8_t>(std::lround(255 * std::lerp(from[i], to[i], part)));
    }
  }
  return {ramp, Sprite::Border::Transparent};
}

}  // namespace

void addRamp(PaintContext& context, Material& material, Stops stops, const RampRange& range,
             double pixels) {
  // Several texels a pixel put a hard stop where it belongs.
  const auto wanted = static_cast<unsigned>(std::clamp(4 * pixels, 256.0, 8192.0));
  const int length = static_cast<int>(std::bit_ceil(wanted)) - 2;
  static_assert(sizeof(protocol::GradientStop) == sizeof(double) + sizeof(Color));

  const Digest key =
      digestOf("ramp", digestOfSpan(stops), range.first, range.last, range.repeat, length);
  const TextureSlot slot =
      context.atlas.sprite(key, 8.0 * length, [&] { return makeRamp(stops, range, length); }).slot;
  material.state.program.ramp = true;
  material.state.ramp = slot.texture;
  material.add(float4(slot.x, slot.y, length - 1, 0));
  material.add(float4(range.repeat ? 1 : 0, 0, 0, 0));
}

}  // namespace offstage::renderer
