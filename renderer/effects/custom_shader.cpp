#include "renderer/effects/custom_shader.hpp"

#include <fmt/core.h>

#include "renderer/record/surface.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units. Loops are counted once, as their turns are not known.
constexpr double kShaderPassWork = 100'000;
constexpr double kShaderWorkPerPixel = 3;
constexpr double kTokensPerUnit = 100;

bool isInView(const ShaderBox& box, const View& view) {
  return view.tint.a > 0 && box.boundsInFrame().overlaps(view.clip.rect);
}

void checkShaderSide(const PixelRect& pixels, const Limits& limits) {
  if (std::max(pixels.width(), pixels.height()) <= limits.maxSide) return;
  throw limitError(Limit::Side,
                   fmt::format("the shader needs {}x{} pixels; the limit is {} a side (<limit>)",
                               pixels.width(), pixels.height(), limits.maxSide));
}

void setResolutions(ShaderPass& pass) {
  const std::vector own{1.0 * pass.box.width(), 1.0 * pass.box.height(), 1.0};
  std::vector all = own;
  for (const ShaderChannel& channel : pass.channels) {
    const PixelSize size = channel.pixels ? channel.pixels->size() : PixelSize{};
    all.insert(all.end(), {1.0 * size.width, 1.0 * size.height, channel.pixels ? 1.0 : 0.0});
  }
  setUniform(pass, "iResolution", own);
  setUniform(pass, "iChannelResolution", all);
}

TextureId addPass(PaintContext& context, ShaderPass pass, const PixelRect& bounds) {
  Recorder& recorder = context.recorder;
  pass.command = recorder.frame().commands.add({.bounds = bounds, .owner = recorder.owner()});
  return recorder.addTexture(
      {bounds, Painting{.group = recorder.frame().groups.add({}),
                        .shader = std::make_shared<const ShaderPass>(std::move(pass))}});
}

PixelRect shownPixels(const ShaderBox& box, const View& view) {
  return roundOut(box.boundsInFrame().intersected(view.clip.rect));
}

TextureId paintSubtree(PaintContext& context, const ShaderBox& box, SubtreeSpace space,
                       const View& view, const PaintStep& paint) {
  const View plain{.transform = view.transform, .yUp = view.yUp};
  if (box.isUpright()) return paintOffscreen(context, box.pixels, 0, plain, paint);
  if (space == SubtreeSpace::Frame) {
    return paintIntoBox(
        context, {paintOffscreen(context, roundOut(box.boundsInFrame()), 1, plain, paint)}, box);
  }
  Frame& frame = context.recorder.frame();
  const TextureId first = frame.textures.nextId();
  const TextureId subtree =
      paintOffscreen(context, box.pixels, 0, {.transform = box.fromLocal, .yUp = view.yUp}, paint);
  markShownAt(frame, first, shownPixels(box, view));
  return subtree;
}

}  // namespace

ShaderBox ShaderBox::of(Size size, const View& view) {
  constexpr double kRoundingError = 1e-4;
  constexpr double kLongestSide = 1 << 24;
  if (!view.transform.invertible()) return {};
  const Affine fromTop = view.yUp ? Affine::flipping(size.height) : Affine{};
  const Affine placed = view.transform * fromTop;
  if (placed.b == 0 && placed.c == 0 && placed.a > 0 && placed.d > 0) {
    return {roundOut(placed.boundsOf(toRect(size)).inflated(-kRoundingError)), {}, view.transform};
  }
  const Vec2 scale = placed.axisScales();
  const Rect pixels{0, 0, std::clamp(std::round(size.width * scale.x), 1.0, kLongestSide),
                    std::clamp(std::round(size.height * scale.y), 1.0, kLongestSide)};
  const Affine toFrame = placed * Affine::between(pixels, toRect(size));
  if (!toFrame.invertible()) return {};
  return {roundOut(pixels), toFrame, Affine::between(toRect(size), pixels) * fromTop};
}

// Filtering spreads a turned box by half a texel, which smooths its edges.
Rect ShaderBox::boundsInFrame() const {
  return isUpright() ? toRect(pixels) : toFrame.boundsOf(toRect(pixels).inflated(0.5));
}

TextureId paintIntoBox(PaintContext& context, const Surface& surface, const ShaderBox& box) {
  if (surface.texture == kNoTexture) return kNoTexture;
  Material material(kWhite);
  addTransformedSurface(context, material, surface, box.toFrame);
  const TextureId first = context.recorder.frame().textures.nextId();
  context.recorder.beginPainting(box.pixels);
  context.recorder.fill(material, box.pixels, {toRect(box.pixels)});
  markShownAt(context.recorder.frame(), first, roundOut(box.boundsInFrame()));
  return context.recorder.endPainting();
}

std::optional<Material> runShader(PaintContext& context, ShaderPass pass, const ShaderBox& box,
                                  const View& view) {
  pass.box = box.pixels;
  setResolutions(pass);
  context.work.charge(kShaderPassWork, "running shaders");
  if (!isInView(box, view)) {
    // It is still compiled, so that a mistake shows wherever the box is.
    addPass(context, std::move(pass), {});
    return std::nullopt;
  }
  const Affine fromFrame =
      (box.toFrame * Affine{1, 0, 0, -1, 1.0 * box.pixels.left, 1.0 * box.pixels.bottom}).inverse();
  const int border = box.isUpright() ? 0 : 1;
  PixelRect bounds = roundOut(fromFrame.boundsOf(toRect(shownPixels(box, view))))
                         .intersected({0, 0, box.pixels.width(), box.pixels.height()})
                         .inflated(border);
  // Derivatives are taken in squares of four pixels, which a clip must not shift.
  bounds.left -= bounds.left & 1;
  bounds.top -= bounds.top & 1;
  checkShaderSide(pass.code->readsChannel[0]
                      ? bounds.united({0, 0, box.pixels.width(), box.pixels.height()})
                      : bounds,
                  context.limits);
  context.work.charge(
      bounds.area() * (kShaderWorkPerPixel + pass.code->inlinedTokens / kTokensPerUnit) +
          (pass.code->readsChannel[0] ? box.pixels.area() : 0),
      "running shaders");

  const TextureId texture = addPass(context, std::move(pass), bounds);
  markShownAt(context.recorder.frame(), texture, shownPixels(box, view));
  Material material(kWhite, view);
  material.addImage({texture},
                    Affine::translation({-1.0 * bounds.left, -1.0 * bounds.top}) * fromFrame,
                    texelCenters(sizeOf(bounds)), Filter::Bilinear);
  material.shortcuts.opaque = false;
  return material;
}

void paintShaded(PaintContext& context, ShaderPass pass, const ShaderBox& box, SubtreeSpace space,
                 const View& view, const PaintStep& paint) {
  std::optional<InkedBox> inked = std::exchange(context.inked, std::nullopt);
  if (pass.code->readsChannel[0] && isInView(box, view)) {
    checkShaderSide(box.pixels, context.limits);
    pass.subtree = paintSubtree(context, box, space, view, paint);
  } else {
    // The subtree is not needed. It is still visited, with nothing in view, to report its errors.
    paintOffscreen(context, {}, 0, view, paint);
  }
  context.inked = inked;
  const std::optional<Material> material = runShader(context, std::move(pass), box, view);
  if (!material) return;
  if (context.inked) context.inked->add(box.boundsInFrame(), {}, {.clip = view.clip});
  context.recorder.fill(*material, shownPixels(box, view), view.clip);
}

}  // namespace offstage::renderer
