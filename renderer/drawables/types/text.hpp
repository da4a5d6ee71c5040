#pragma once

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/drawables/common/shape.hpp"
#include "renderer/drawables/common/source_warnings.hpp"
#include "renderer/effects/clipping.hpp"
#include "renderer/effects/shadows.hpp"
#include "renderer/fills/text/glyph_fill.hpp"
#include "renderer/fills/text/inline_fill.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Text> {
 public:
  static constexpr Traits kTraits{Sizing::Wraps, Snap::Origin, BoxCorners::Square, Drawn::Flat};

  static double longestWord(const protocol::Text& fields, Resources& resources) {
    return resources.fonts.longestWord(fields);
  }

  Painter(const protocol::Text& fields, const MeasureInput& input)
      : fields_(fields), images_(input.resources.images), layout_(blame(input.drawable.place, [&] {
          return input.resources.fonts.layout(fields, input.box.width, input.box.height);
        })) {
    if (input.box.overflowedRoom) warnIfOutside(*input.box.overflowedRoom);
  }

  Size size() const { return layout_.size; }
  double baseline() const { return layout_.firstBaseline; }

  Floors heightFloors() const {
    if (fields_.overflow == protocol::TextOverflow::Visible) return {size().height, size().height};
    const double line = layout_.firstLineHeight;
    return {line, fields_.overflow == protocol::TextOverflow::Ellipsis ? line : 0};
  }

  Ink ink(const View& view) const {
    const Affine toLocal = glyphsToLocal(layout_, view);
    Rect casting = layout_.inkBounds;
    for (const PlacedDecoration& piece : layout_.decorations) casting = casting.united(piece.rect);
    Rect bounds;
    if (!casting.empty()) {
      casting = toLocal.boundsOf(casting);
      for (const protocol::Span& span : fields_.spans) {
        bounds = bounds.united(
            withShadows(casting.inflated(strokeReach(span.style)), span.style.shadows));
      }
    }
    for (const PlacedBackground& background : layout_.backgrounds) {
      bounds = bounds.united(toLocal.boundsOf(background.rect));
    }
    // Anti-aliasing and snapped baselines reach a little further than the outlines. A decoration
    // or an image has its size snapped too.
    return {bounds, layout_.decorations.empty() && layout_.images.empty() ? 1.0 : 2.0};
  }

  void warn(WarningLog& warnings, Place place, const View& view) const {
    for (const Warning& warning : layout_.warnings)
      warnings.add(warning.code, warning.detail, place);
    for (const PlacedImage& image : layout_.images) {
      const SourceImage& source = sourceOf(image);
      const Place span = fields_.spans[image.span].image->place;
      warnOfSource(source, warnings, span);
      if (source.vectorWork) continue;
      const Affine toDevice = view.transform * Affine::between(toRect(source.size), image.rect);
      warnOfEnlargement(toDevice.largestAxisScale(), warnings, span);
    }
  }

  // Neighbouring runs with the same shadows cast them together, over all the backgrounds.
  void paint(PaintContext& context, const View& view) const {
    const bool hasParts = !layout_.backgrounds.empty() || !layout_.decorations.empty();
    if (hasParts && !compositesPlainly(view) && !view.silhouette) {
      // Otherwise a background would show through the glyphs, and they through a line.
      return paintLayer(context, {}, view, [&](const View& inner) { paint(context, inner); });
    }
    View clipped = view;
    if (fields_.overflow == protocol::TextOverflow::Clip) {
      clipped.clip = clipToShape(context, {toRect(size())}, view);
    }
    fillTextBackgrounds(context, layout_, clipped);
    const std::vector<PlacedRun>& runs = layout_.runs;
    for (auto first = runs.begin(); first != runs.end();) {
      const protocol::Shadows& shadows = shadowsOf(*first);
      const auto end = std::find_if(first, runs.end(), [&](const PlacedRun& run) {
        return run.span != first->span && shadowsOf(run) != shadows;
      });
      const PlacedRun before = first == runs.begin() ? PlacedRun{} : first[-1];
      const auto fill = [&](const View& inner) { paintRuns(context, before, end[-1], inner); };
      paintWithShadows(context, shadows, std::nullopt, clipped, std::ref(fill));
      first = end;
    }
  }

 private:
  const protocol::Shadows& shadowsOf(const PlacedRun& run) const {
    return fields_.spans[run.span].style.shadows;
  }

  // Laying out has loaded it.
  const SourceImage& sourceOf(const PlacedImage& image) const {
    return images_.find(fields_.spans[image.span].image->src);
  }

  // Those after `before`, up to `last`.
  void paintRuns(PaintContext& context, const PlacedRun& before, const PlacedRun& last,
                 const View& view) const {
    const auto between = [&](const auto& items, uint32_t PlacedRun::* end) {
      return std::span(items).first(last.*end).subspan(before.*end);
    };
    for (const PlacedImage& image : between(layout_.images, &PlacedRun::imagesEnd)) {
      blame(fields_.spans[image.span].image->place, "src",
            [&] { fillInlineImage(context, fields_, layout_, image, sourceOf(image), view); });
    }
    fillGlyphs(context, fields_, layout_, between(layout_.glyphs, &PlacedRun::glyphsEnd),
               between(layout_.decorations, &PlacedRun::decorationsEnd), view);
  }

  // Only glyphs count: the empty space above and below a line may stick out.
  void warnIfOutside(const Rect& room) {
    if (fields_.overflow == protocol::TextOverflow::Clip || layout_.inkBounds.empty()) return;
    if (std::ranges::count(layout_.warnings, WarningCode::TextOverflow, &Warning::code) > 0) return;
    const Rect glyphs = layout_.inkBounds.intersected(toRect(layout_.size));
    const double excess = std::max({room.left - glyphs.left, room.top - glyphs.top,
                                    glyphs.right - room.right, glyphs.bottom - room.bottom});
    if (excess <= 0) return;
    layout_.warnings.push_back(
        {WarningCode::TextOverflow,
         fmt::format("the text runs {} px out of a layout that holds it; give that more room, or "
                     "set \"overflow\" on what should give way",
                     std::ceil(excess))});
  }

  const protocol::Text& fields_;
  ImageSources& images_;
  TextLayout layout_;
};

}  // namespace offstage::renderer
