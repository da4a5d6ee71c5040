#include "renderer/svg/librsvg.hpp"

#include <fmt/core.h>
#include <librsvg/rsvg.h>

#include "protocol/base/error.hpp"
#include "renderer/support/shared_library.hpp"
#include "renderer/text/fonts/faces/handle.hpp"

namespace offstage::renderer::svg {
namespace {

struct Librsvg {
  decltype(&rsvg_handle_new_from_stream_sync) newFromStreamSync;
  decltype(&rsvg_handle_render_document) renderDocument;
};

const Librsvg& librsvg() {
  static const Librsvg kCalls = [] {
    const SharedLibrary library("librsvg-2.so.2", "librsvg2-2");
    Librsvg calls{};
    library.find(calls.newFromStreamSync, "rsvg_handle_new_from_stream_sync");
    library.find(calls.renderDocument, "rsvg_handle_render_document");
    return calls;
  }();
  return kCalls;
}

// What it is given is never damaged, so it has met a limit of its own or of cairo's.
[[noreturn]] void refuseDrawing(PixelSize size, std::string_view reason) {
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("the SVG cannot be drawn at this scale, in a layer of {}x{}: {}",
                          size.width, size.height, quote(reason)));
}

}  // namespace

void drawWithLibrsvg(const std::string& xml, PremultipliedImage& words) {
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(
      cairo_image_surface_create_for_data(words.bytes.data(), CAIRO_FORMAT_ARGB32, words.width,
                                          words.height, static_cast<int>(words.stride())));
  const Handle<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
  if (const cairo_status_t status = cairo_status(cairo.get())) {
    refuseDrawing(words.size(), cairo_status_to_string(status));
  }
  const Handle<GInputStream, g_object_unref> stream(
      g_memory_input_stream_new_from_data(xml.data(), std::ssize(xml), nullptr));
  GError* thrown = nullptr;
  // Without a base URI, librsvg opens no file and no URL. "Unlimited" admits long embedded images.
  const Handle<RsvgHandle, g_object_unref> handle(librsvg().newFromStreamSync(
      stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &thrown));
  const RsvgRectangle viewport{0, 0, 1.0 * words.width, 1.0 * words.height};
  if (!handle || !librsvg().renderDocument(handle.get(), cairo.get(), &viewport, &thrown)) {
    const Handle<GError, g_error_free> error(thrown);
    refuseDrawing(words.size(), error ? error->message : "");
  }
  cairo_surface_flush(surface.get());
}

}  // namespace offstage::renderer::svg
