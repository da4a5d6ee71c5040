#pragma once

#include "protocol/model/drawable.hpp"
#include "renderer/canvas/easel.hpp"

namespace offstage::renderer {

// A `points` drawable, once its extent is known.
struct Dots {
  const protocol::Points* fields = nullptr;
  Rect centers;
};

void paintDots(Easel& easel, const Dots& dots, Size size, const View& view);

}  // namespace offstage::renderer
