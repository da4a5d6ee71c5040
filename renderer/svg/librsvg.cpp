#include "renderer/svg/librsvg.hpp"

#include <fmt/core.h>
#include <librsvg/rsvg.h>

#include "protocol/base/error.hpp"
#include "renderer/support/cairo.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::renderer::svg {
namespace {

struct Librsvg {
  decltype(&rsvg_handle_new_from_stream_sync) newFromStreamSync;
  decltype(&rsvg_handle_render_document) renderDocument;
  // These are GLib's, which it links.
  decltype(&g_memory_input_stream_new_from_data) newMemoryStream;
  decltype(&g_object_unref) unref;
  decltype(&g_error_free) freeError;
};

template <typename Object>
using Owned = std::unique_ptr<Object, decltype(&g_object_unref)>;

const Librsvg& librsvg() {
  static const Librsvg kCalls = [] {
    const SharedLibrary library("librsvg-2.so.2", "librsvg2-2");
    Librsvg calls{};
    library.find(calls.newFromStreamSync, "rsvg_handle_new_from_stream_sync");
    library.find(calls.renderDocument, "rsvg_handle_render_document");
    library.find(calls.newMemoryStream, "g_memory_input_stream_new_from_data");
    library.find(calls.unref, "g_object_unref");
    library.find(calls.freeError, "g_error_free");
    return calls;
  }();
  return kCalls;
}

// We wrote the markup, so a failure means that librsvg or cairo has met a limit of its own.
[[noreturn]] void refuseDrawing(PixelSize size, std::string_view reason) {
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("the SVG cannot be drawn at this scale, in a layer of {}x{}: {}",
                          size.width, size.height, quote(reason)));
}

}  // namespace

void drawWithLibrsvg(const std::string& xml, PremultipliedImage& argb) {
  const Librsvg& rsvg = librsvg();
  const CairoSurface surface = cairoSurfaceOver(argb.bytes.data(), argb.size());
  const CairoContext context = cairoContextOn(surface);
  if (const cairo_status_t status = libcairo().status(context.get())) {
    refuseDrawing(argb.size(), libcairo().describe(status));
  }
  const Owned<GInputStream> stream(rsvg.newMemoryStream(xml.data(), std::ssize(xml), nullptr),
                                   rsvg.unref);
  GError* thrown = nullptr;
  // Without a base URI, librsvg opens no file and no URL. "Unlimited" admits long embedded images.
  const Owned<RsvgHandle> handle(
      rsvg.newFromStreamSync(stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &thrown),
      rsvg.unref);
  const RsvgRectangle viewport{0, 0, 1.0 * argb.width, 1.0 * argb.height};
  if (!handle || !rsvg.renderDocument(handle.get(), context.get(), &viewport, &thrown)) {
    const std::unique_ptr<GError, decltype(&g_error_free)> error(thrown, rsvg.freeError);
    refuseDrawing(argb.size(), error ? error->message : "");
  }
  libcairo().flushSurface(surface.get());
}

}  // namespace offstage::renderer::svg
