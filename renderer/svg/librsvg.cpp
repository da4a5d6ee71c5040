#include "renderer/svg/librsvg.hpp"

#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {

const Librsvg& librsvg() {
  static const Librsvg kCalls = [] {
    const SharedLibrary library("librsvg-2.so.2", "librsvg2-2");
    Librsvg calls{};
    library.find(calls.newFromStreamSync, "rsvg_handle_new_from_stream_sync");
    library.find(calls.setDpi, "rsvg_handle_set_dpi");
    library.find(calls.getIntrinsicDimensions, "rsvg_handle_get_intrinsic_dimensions");
    library.find(calls.getIntrinsicSizeInPixels, "rsvg_handle_get_intrinsic_size_in_pixels");
    library.find(calls.renderDocument, "rsvg_handle_render_document");
    return calls;
  }();
  return kCalls;
}

}  // namespace offstage::renderer
