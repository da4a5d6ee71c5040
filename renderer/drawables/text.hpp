#pragma once

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/drawables/shape.hpp"
#include "renderer/effects/clipping.hpp"
#include "renderer/effects/shadows.hpp"
#include "renderer/fills/glyph_fill.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::Text> {
 public:
  static constexpr Traits kTraits{Sizing::Wraps, Snap::Origin, BoxCorners::Square, Drawn::Flat};

  static double longestWord(const protocol::Text& fields, Resources& resources) {
    return resources.fonts.longestWord(fields);
  }

  Painter(const protocol::Text& fields, const MeasureInput& input)
      : fields_(fields), layout_(blame(input.drawable.place, [&] {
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
    if (layout_.glyphs.empty()) return {};
    const Rect glyphs = glyphsToLocal(layout_, view).boundsOf(layout_.inkBounds);
    Rect bounds;
    for (const protocol::Span& span : fields_.spans) {
      bounds =
          bounds.united(withShadows(glyphs.inflated(strokeReach(span.style)), span.style.shadows));
    }
    // Anti-aliasing and snapped baselines reach a little further than the outlines.
    return {bounds, 1};
  }

  void warn(WarningLog& warnings, Place place, const View& /*view*/) const {
    for (const Warning& warning : layout_.warnings)
      warnings.add(warning.code, warning.detail, place);
  }

  // Neighbouring glyphs with the same shadow cast it together.
  void paint(PaintContext& context, const View& view) const {
    View clipped = view;
    if (fields_.overflow == protocol::TextOverflow::Clip) {
      clipped.clip = clipToShape(context, {toRect(size())}, view);
    }
    const std::vector<PlacedGlyph>& glyphs = layout_.glyphs;
    for (auto first = glyphs.begin(); first != glyphs.end();) {
      const protocol::Shadows& shadows = shadowsOf(*first);
      const auto end = std::find_if(first, glyphs.end(), [&](const PlacedGlyph& glyph) {
        return glyph.span != first->span && shadowsOf(glyph) != shadows;
      });
      const auto fill = [&](const View& inner) {
        fillGlyphs(context, fields_, layout_, {first, end}, inner);
      };
      paintWithShadows(context, shadows, std::nullopt, clipped, fill);
      first = end;
    }
  }

 private:
  const protocol::Shadows& shadowsOf(const PlacedGlyph& glyph) const {
    return fields_.spans[glyph.span].style.shadows;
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
  TextLayout layout_;
};

}  // namespace offstage::renderer
