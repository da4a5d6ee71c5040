#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/record/paint_context.hpp"
#include "renderer/tilemap/draw/map_picture.hpp"

namespace offstage::renderer {

// Paints the part of a map that is in view, under a transform that starts from the map's pixels.
//
// Tiles that were scaled one by one would show seams, and cost a quad each. So they are composed
// on the CPU into square pieces of one large picture, and it is that picture which is scaled.
void fillMap(PaintContext& context, const MapPicture& map, protocol::Sampling sampling,
             const View& view);

// How far that may reach past the map's bounds, in the frame's pixels.
double rimOfMap(const Affine& toDevice);

}  // namespace offstage::renderer
