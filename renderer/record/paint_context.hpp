#pragma once

#include "renderer/record/frame_atlas.hpp"
#include "renderer/record/inked_box.hpp"
#include "renderer/record/joinable_glyphs.hpp"
#include "renderer/record/warning_log.hpp"

namespace offstage::renderer {

// What a painter needs while one picture is recorded.
struct PaintContext {
  PaintContext(PixelSize size, BitmapCaches& caches, const Limits& ceilings, WorkMeter& meter,
               Subjects subjects)
      : limits(ceilings),
        work(meter),
        recorder(size, limits, work),
        atlas(caches, recorder, limits, work, subjects) {}

  const Limits& limits;
  WorkMeter& work;
  Recorder recorder;
  FrameAtlas atlas;
  JoinableGlyphs glyphs;
  CoverageMaker coverage;
  WarningLog warnings;
  // The camera's part of the frame. A pane reads no backdrop outside it.
  PixelRect viewport = recorder.region();
  // While present, each drawable is added to it.
  std::optional<InkedBox> inked;
};

}  // namespace offstage::renderer
