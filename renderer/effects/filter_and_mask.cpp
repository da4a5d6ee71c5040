#include "renderer/effects/filter_and_mask.hpp"

#include "renderer/effects/clipping.hpp"
#include "renderer/effects/filter_passes.hpp"
#include "renderer/record/surface.hpp"

namespace offstage::renderer {
namespace {

// Works from the last pass to the first, each of which paints those before it as its content.
class FilterPainter {
 public:
  FilterPainter(PaintContext& context, const FilterSubject& subject, const PaintStep& paint)
      : context_(context), subject_(subject), paint_(paint) {}

  void paintPasses(std::span<const FilterPass> passes, const View& view) const {
    if (passes.empty()) {
      return needsLayer(view) ? paintLayer(context_, {}, view, paint_) : paint_(view);
    }
    const std::span<const FilterPass> earlier = passes.first(passes.size() - 1);
    if (const auto* effects = std::get_if<protocol::LayerEffects>(&passes.back())) {
      return paintLayer(context_, *effects, view, inLayer(earlier));
    }
    // A view has room for one colour filter.
    if (view.colorFilter != nullptr) return paintLayer(context_, {}, view, inLayer(passes));
    paintPasses(earlier, recolored(view, std::get<ColorPass>(passes.back())));
  }

  void paintMasked(std::span<const FilterPass> passes, View view,
                   const PaintStep& paintMask) const {
    // Colours change alike before and after a mask, and after it they need no layer of their own.
    if (!passes.empty() && std::holds_alternative<ColorPass>(passes.back())) {
      view = recolored(view, std::get<ColorPass>(passes.back()));
      passes = passes.first(passes.size() - 1);
    }
    const protocol::Mask& mask = *subject_.fields.mask;
    if (passes.empty() && subject_.overlap == Overlap::None) {
      view.clip = clipToMask(context_, mask, subject_.bounds, view, paintMask);
      return paint_(view);
    }
    const TextureId content =
        paintOffscreen(context_, roundOut(view.clip.rect), 0, view, inLayer(passes));
    if (content == kNoTexture) return;
    Material material(kWhite, viewOfComposite(view));
    const PixelRect bounds = addSurface(context_, material, {content});
    context_.recorder.fill(material, bounds,
                           clipToMask(context_, mask, toRect(bounds), view, paintMask));
  }

 private:
  static View recolored(View view, const ColorPass& pass) {
    if (pass.filter.count > 0) view.colorFilter = &pass.filter;
    view.tint = view.tint.faded(pass.opacity);
    return view;
  }

  PaintStep inLayer(std::span<const FilterPass> passes) const {
    if (passes.empty()) return paint_;
    return [this, passes](const View& inner) { paintPasses(passes, inner); };
  }

  bool needsLayer(const View& view) const {
    const Overlap overlap = subject_.overlap;
    if (overlap == Overlap::None) return false;
    if (overlap == Overlap::Subtree || !compositesPlainly(view)) return true;
    return overlap == Overlap::Mixed && clampsColors(view);
  }

  PaintContext& context_;
  const FilterSubject& subject_;
  const PaintStep& paint_;
};

}  // namespace

Clip clipToMask(PaintContext& context, const protocol::Mask& mask, const Rect& area,
                const View& view, const PaintStep& paint) {
  View narrowed = view;
  narrowed.clip.rect = view.clip.rect.intersected(toRect(roundOut(area)));
  if (narrowed.clip.rect.empty()) return {};
  const auto* node = std::get_if<protocol::NodeMask>(&mask);
  if (node == nullptr || node->mode == protocol::NodeMask::Mode::Alpha) {
    return clipToPainting(context, narrowed, paint);
  }
  const TextureId drawn = paintOffscreen(context, roundOut(narrowed.clip.rect), 0,
                                         {.transform = view.transform, .yUp = view.yUp}, paint);
  if (drawn == kNoTexture) return {};
  return clipToPainting(context, narrowed, [&](const View& inner) {
    Material material(kWhite);
    material.state.program.channels = Channels::Luminance;
    fillSurface(context, material, {drawn}, {}, inner.clip);
  });
}

void paintFilteredAndMasked(PaintContext& context, const FilterSubject& subject, const View& view,
                            const PaintStep& paint, const PaintStep& paintMask) {
  if (view.silhouette) return paint(view);
  const protocol::LayerEffects layer =
      subject.layer != nullptr ? *subject.layer : protocol::LayerEffects{};
  std::vector<FilterPass> passes = passesOf(subject.fields.filter, layer.edges);
  if (layer.blur > 0 || layer.shadow) passes.emplace(passes.begin(), layer);
  const FilterPainter painter(context, subject, paint);
  if (subject.fields.mask) return painter.paintMasked(passes, view, paintMask);
  painter.paintPasses(passes, view);
}

}  // namespace offstage::renderer
