#pragma once

#include <librsvg/rsvg.h>

namespace offstage::renderer {

struct Librsvg {
  decltype(&rsvg_handle_new_from_stream_sync) newFromStreamSync;
  decltype(&rsvg_handle_set_dpi) setDpi;
  decltype(&rsvg_handle_get_intrinsic_dimensions) getIntrinsicDimensions;
  decltype(&rsvg_handle_get_intrinsic_size_in_pixels) getIntrinsicSizeInPixels;
  decltype(&rsvg_handle_render_document) renderDocument;
};

// Opens it at first use.
const Librsvg& librsvg();

}  // namespace offstage::renderer
