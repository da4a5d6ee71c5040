#pragma once

#include "renderer/drawables/common/painter.hpp"

namespace offstage::renderer {

// What an image draws: its `src`, or else its `fallback`.
struct ChosenImage {
  std::string_view key() const { return fallbackCause ? "fallback" : "src"; }

  const SourceImage* source;
  std::optional<std::string_view> fallbackCause;
};

ChosenImage chooseImage(const protocol::Image& fields, Place place, Resources& resources);

// The box for `"enlarge": false`: the largest of the shape of `box` that `pixels` of a source fill
// with no fewer than one to an output pixel. A box that is `rounded` may be over by its rounding.
Size boxWithinPixels(Size box, Size pixels, bool rounded, const Resolution& resolution);

// A box that keeps the aspect of `natural` where a side is left open.
Size boxKeepingAspect(Size natural, const protocol::Extent& width, const protocol::Extent& height);

}  // namespace offstage::renderer
