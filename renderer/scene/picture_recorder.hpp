#pragma once

#include "renderer/canvas/canvas.hpp"

namespace offstage {

// Everything before the sort: paints a picture's background, scene and draw list on a new canvas.
// `json` is the object that the picture was read from.
Recording recordPicture(const Picture& picture, const Json& json, double pixelRatio,
                        Measurer& measurer, BitmapCaches& caches, const Limits& limits,
                        WorkMeter& work);

}  // namespace offstage
