#pragma once

#include "renderer/drawables/common/painter.hpp"

// The size of a drawable that shows a picture.
namespace offstage::renderer {

// A box that keeps the aspect of `natural` where a side is left open.
Size boxKeepingAspect(Size natural, const protocol::Extent& width, const protocol::Extent& height);

// The box for `"enlarge": false`: the largest of the shape of `box` that `pixels` of a source fill
// with no fewer than one to an output pixel. A box that is `rounded` may be over by its rounding.
Size boxWithinPixels(Size box, Size pixels, bool rounded, const Resolution& resolution);

}  // namespace offstage::renderer
