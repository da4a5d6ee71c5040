#include "renderer/effects/backdrop.hpp"

#include "renderer/effects/blur/blur.hpp"
#include "renderer/effects/custom_shader.hpp"
#include "renderer/effects/filter_passes.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {
namespace {

class BackdropFilter {
 public:
  BackdropFilter(PaintContext& context, const Affine& transform)
      : context_(context), transform_(transform) {}

  // How far from a pixel the passes read.
  double reachOf(std::span<const FilterPass> passes) const {
    double reach = 0;
    for (const FilterPass& pass : passes) {
      const auto* effects = std::get_if<protocol::LayerEffects>(&pass);
      if (effects == nullptr) continue;
      reach += blurReach(sigmaFor(effects->blur));
      if (!effects->shadow) continue;
      reach += blurReach(sigmaFor(effects->shadow->blur)) + offsetOf(*effects->shadow).length() + 1;
    }
    return reach;
  }

  // The result is right in `shown`. Beyond `read`, the edges of that are extended.
  Surface apply(std::span<const FilterPass> passes, const PixelRect& read,
                const Rect& shown) const {
    Recorder& recorder = context_.recorder;
    Surface surface{recorder.addTexture({read, Backdrop{recorder.target()}})};
    for (; !passes.empty() && surface.texture != kNoTexture; passes = passes.subspan(1)) {
      const Rect needed = shown.inflated(reachOf(passes.subspan(1)));
      const PixelRect region = roundOut(needed).intersected(read);
      if (const auto* colors = std::get_if<ColorPass>(&passes.front())) {
        surface = copy(surface, region, &colors->filter);
        continue;
      }
      const auto& effects = std::get<protocol::LayerEffects>(passes.front());
      const Rect casting = shown.inflated(reachOf(passes));
      surface = blur(context_, surface, sigmaFor(effects.blur), BlurEdge::Extend,
                     effects.shadow ? casting : needed);
      if (!effects.shadow || surface.texture == kNoTexture) continue;
      // A blur cannot start from a picture that an earlier one has shrunk.
      if (surface.scale > 1) surface = copy(surface, roundOut(casting).intersected(read), nullptr);
      surface = overShadow(surface, *effects.shadow, region);
    }
    return surface;
  }

 private:
  double sigmaFor(double radius) const { return sigmaOf(radius, transform_, context_.limits); }
  Vec2 offsetOf(const protocol::Shadow& shadow) const {
    return transform_.applyToVector(shadow.offset);
  }

  void fill(Material material, const Surface& surface, Vec2 offset = {}) const {
    if (surface.texture == kNoTexture) return;
    addSurface(context_, material, surface, offset);
    const PixelRect region = context_.recorder.region();
    context_.recorder.fill(material, region, {toRect(region)});
  }

  Surface copy(const Surface& surface, const PixelRect& region, const ColorFilter* filter) const {
    context_.recorder.beginPainting(region);
    fill({kWhite, {.colorFilter = filter}}, surface);
    return {context_.recorder.endPainting()};
  }

  Surface overShadow(const Surface& surface, const protocol::Shadow& shadow,
                     const PixelRect& region) const {
    const Vec2 offset = offsetOf(shadow);
    Material material(shadow.color);
    material.state.program.channels = Channels::Alpha;
    context_.recorder.beginPainting(region);
    fill(material,
         blur(context_, surface, sigmaFor(shadow.blur), BlurEdge::Extend,
              toRect(region).united(toRect(region).moved(-offset.x, -offset.y))),
         offset);
    fill(Material(kWhite), surface);
    return {context_.recorder.endPainting()};
  }

  PaintContext& context_;
  const Affine& transform_;
};

// A layer holds only what one camera has drawn, but the frame also holds its neighbours.
PixelRect backdropIn(const PaintContext& context, const Rect& wanted) {
  const bool isFrame = context.recorder.target() == kFrameTexture;
  return roundOut(wanted).intersected(isFrame ? context.viewport : context.recorder.region());
}

// Drawing the copy over the original would add up their alphas, so the original is erased first.
// Under a blend mode it stays, to be blended with.
Material eraserFor(const Surface& filtered, const View& view) {
  Material eraser(Color{0, 0, 0, view.blend == protocol::Blend::Normal ? view.tint.a : 0});
  eraser.state.compositing = Compositing::Erase;
  // The eraser never samples this image. Naming it makes the plan filter the backdrop before any of
  // that is erased.
  eraser.state.image = filtered.texture;
  eraser.shortcuts.opaque = false;
  return eraser;
}

// Opacity mixes the copy with the original, wherever it stands in the list, so it goes to the view.
std::vector<FilterPass> backdropPasses(const protocol::FilterList& filter, View& view) {
  protocol::FilterList others;
  for (const protocol::FilterStep& step : filter) {
    if (step.kind == protocol::FilterStep::Kind::Opacity) {
      view.tint = view.tint.faded(step.amount);
    } else {
      others.push_back(step);
    }
  }
  return passesOf(others, protocol::Edges::Fade);
}

}  // namespace

void shadeBackdrop(PaintContext& context, const protocol::FilterList& filter, ShaderPass pass,
                   const Box& box, View view) {
  const std::vector<FilterPass> passes = backdropPasses(filter, view);
  const ShaderBox pixels = ShaderBox::of({box.rect.width(), box.rect.height()}, view);
  const BackdropFilter backdrop(context, view.transform);
  const Rect whole = pixels.boundsInFrame();
  const PixelRect read = backdropIn(context, whole.inflated(backdrop.reachOf(passes)));
  if (pass.code->readsChannel[0] && !read.empty()) {
    context.work.charge(read.area(), "blurring");
    pass.subtree = paintIntoBox(context, backdrop.apply(passes, read, whole.inflated(1)), pixels);
  }
  const std::optional<Material> shaded = runShader(context, std::move(pass), pixels, view);
  if (!shaded) return;
  // Nothing is to be erased here. The eraser is drawn with no alpha, only so that the batcher knows
  // that the backdrop is read at this point.
  fillBox(context, eraserFor({shaded->state.image}, {.tint = kWhite.faded(0)}), box, view);
  context.recorder.extendReach(read);
  fillBox(context, *shaded, box, view);
}

void filterBackdrop(PaintContext& context, const protocol::FilterList& filter, const Box& box,
                    View view) {
  const std::vector<FilterPass> all = backdropPasses(filter, view);
  if (all.empty()) return;
  std::span<const FilterPass> passes = all;
  if (const auto* colors = std::get_if<ColorPass>(&all.back())) {
    view.colorFilter = &colors->filter;
    passes = passes.first(passes.size() - 1);
  }

  const BackdropFilter backdrop(context, view.transform);
  const Rect shown = view.transform.boundsOf(box.rect).intersected(view.clip.rect);
  const PixelRect read = backdropIn(context, shown.inflated(backdrop.reachOf(passes)));
  if (read.empty()) return;
  context.work.charge(read.area(), "blurring");
  const Surface filtered = backdrop.apply(passes, read, shown.inflated(1));
  if (filtered.texture == kNoTexture) return;

  fillBox(context, eraserFor(filtered, view), box, view);
  context.recorder.extendReach(read);

  Material copy(kWhite, view);
  if (view.blend == protocol::Blend::Normal) copy.state.compositing = Compositing::Add;
  addSurface(context, copy, filtered);
  fillBox(context, copy, box, view);
}

}  // namespace offstage::renderer
