#pragma once

#include "renderer/canvas/stock.hpp"

namespace offstage::renderer {

// What every painter works with during one frame.
struct Easel {
  Easel(PixelSize size, BitmapCaches& caches, const Limits& ceilings, WorkMeter& meter)
      : limits(ceilings),
        work(meter),
        recorder(size, limits, work),
        stock(caches, recorder, limits, work) {}

  const Limits& limits;
  WorkMeter& work;
  Recorder recorder;
  Stock stock;
};

}  // namespace offstage::renderer
