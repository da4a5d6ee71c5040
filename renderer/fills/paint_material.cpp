#include "renderer/fills/paint_material.hpp"

#include <bit>

namespace offstage::renderer {
namespace {

// A gradient's unit space, and its length in local units. With no length it is its last colour.
struct GradientSpace {
  Fill fill;
  Affine toLocal;
  double length;
};

GradientSpace spaceOf(const protocol::Gradient& gradient, Size box, bool yUp) {
  if (gradient.kind == protocol::Gradient::Kind::Linear) {
    const Vec2 from = gradient.from.value_or(Vec2{0, yUp ? box.height : 0});
    const Vec2 along = gradient.to.value_or(Vec2{0, yUp ? 0 : box.height}) - from;
    return {Fill::Linear, {along.x, along.y, -along.y, along.x, from.x, from.y}, along.length()};
  }
  const Vec2 center = gradient.center.value_or(Vec2{box.width / 2, box.height / 2});
  const double farthest =
      Vec2{std::max(center.x, box.width - center.x), std::max(center.y, box.height - center.y)}
          .length();
  if (gradient.kind == protocol::Gradient::Kind::Radial) {
    const double radius = gradient.radius.value_or(farthest);
    return {Fill::Radial, Affine::translation(center) * Affine::scaling(radius, radius), radius};
  }
  return {Fill::Conic,
          Affine::translation(center) * Affine::scaling(1, yUp ? -1 : 1) *
              Affine::rotation(gradient.angle),
          2 * std::numbers::pi * farthest};
}

// Colours are interpolated premultiplied, as in CSS.
Sprite makeRamp(std::span<const protocol::GradientStop> stops, int length) {
  PremultipliedImage ramp({length, 1});
  size_t next = 0;
  for (int x = 0; x < length; ++x) {
    const double offset = x / (length - 1.0);
    // The first texel also stands for all that lies before the gradient.
    while (x > 0 && next < stops.size() && stops[next].offset <= offset) ++next;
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

void addRamp(PaintContext& context, Material& material,
             std::span<const protocol::GradientStop> stops, double pixels) {
  // Several texels a pixel put a hard stop where it belongs.
  const auto wanted = static_cast<unsigned>(std::clamp(4 * pixels, 256.0, 8192.0));
  const int length = static_cast<int>(std::bit_ceil(wanted)) - 2;
  static_assert(sizeof(protocol::GradientStop) == sizeof(double) + sizeof(Color));
  const Digest colors =
      digestOfBytes({reinterpret_cast<const char*>(stops.data()), stops.size_bytes()});
  const TextureSlot slot = context.atlas
                               .sprite(digestOf("ramp", colors, length), 8.0 * length,
                                       [&] { return makeRamp(stops, length); })
                               .slot;
  material.state.program.ramp = true;
  material.state.ramp = slot.texture;
  material.add(float4(slot.x, slot.y, length - 1, 0));
  material.add({});
}

Material gradientMaterial(PaintContext& context, const protocol::Gradient& gradient, Size box,
                          const View& view) {
  const std::vector<protocol::GradientStop>& stops = gradient.stops;
  const GradientSpace space = spaceOf(gradient, box, view.yUp);
  const Affine toDevice = view.transform * space.toLocal;
  if (stops.size() == 1 || !toDevice.invertible()) return {stops.back().color, view};

  Material material(kWhite, view);
  material.state.program.fill = space.fill;
  const double span = stops.back().offset - stops.front().offset;
  if (stops.size() == 2 && span > 1e-6) {
    material.addMap(toDevice.inverse(), 1 / span, -stops.front().offset / span);
    material.add(premultiplied(stops.front().color));
    material.add(premultiplied(stops.back().color));
  } else {
    const Vec2 scales = view.transform.axisScales();
    material.addMap(toDevice.inverse(), 1, 0);
    addRamp(context, material, stops, space.length * std::max(scales.x, scales.y));
  }
  return material;
}

Material cornersMaterial(const protocol::CornerColors& corners, Size box, const View& view) {
  Material material(kWhite, view);
  material.state.program.fill = Fill::Corners;
  const Affine toLocal = Affine::scaling(std::max(box.width, 1e-6), std::max(box.height, 1e-6));
  material.addMap((view.transform * toLocal).inverse(), 0, 0);
  for (const Color& color : localCorners(corners.colors, view)) {
    material.add(premultiplied(color));
  }
  return material;
}

}  // namespace

bool isOpaque(const protocol::Paint& paint) {
  if (const auto* color = std::get_if<Color>(&paint)) return color->a == 1;
  if (const auto* gradient = std::get_if<protocol::Gradient>(&paint)) {
    return std::all_of(gradient->stops.begin(), gradient->stops.end(),
                       [](const protocol::GradientStop& stop) { return stop.color.a == 1; });
  }
  const auto& corners = std::get<protocol::CornerColors>(paint).colors;
  return std::all_of(corners.begin(), corners.end(), [](const Color& c) { return c.a == 1; });
}

Material materialOf(PaintContext& context, const protocol::Paint& paint, Size box,
                    const View& view) {
  if (view.silhouette) return {kWhite, view};
  if (const auto* color = std::get_if<Color>(&paint)) return {*color, view};
  const auto* gradient = std::get_if<protocol::Gradient>(&paint);
  Material material = gradient != nullptr
                          ? gradientMaterial(context, *gradient, box, view)
                          : cornersMaterial(std::get<protocol::CornerColors>(paint), box, view);
  material.shortcuts.opaque &= isOpaque(paint);
  return material;
}

}  // namespace offstage::renderer
