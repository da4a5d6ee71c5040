#pragma once

#include <cairo.h>

#include <memory>

#include "protocol/base/geometry.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {

struct Libcairo {
  decltype(&cairo_image_surface_create_for_data) createSurface;
  decltype(&cairo_surface_flush) flushSurface;
  decltype(&cairo_surface_destroy) destroySurface;
  decltype(&cairo_create) create;
  decltype(&cairo_destroy) destroy;
  decltype(&cairo_set_operator) setOperator;
  decltype(&cairo_set_source_surface) setSourceSurface;
  decltype(&cairo_paint) paint;
  decltype(&cairo_status) status;
  decltype(&cairo_status_to_string) describe;
};

inline const Libcairo& libcairo() {
  static const Libcairo kCalls = [] {
    const SharedLibrary library("libcairo.so.2", "libcairo2");
    Libcairo calls{};
    library.find(calls.createSurface, "cairo_image_surface_create_for_data");
    library.find(calls.flushSurface, "cairo_surface_flush");
    library.find(calls.destroySurface, "cairo_surface_destroy");
    library.find(calls.create, "cairo_create");
    library.find(calls.destroy, "cairo_destroy");
    library.find(calls.setOperator, "cairo_set_operator");
    library.find(calls.setSourceSurface, "cairo_set_source_surface");
    library.find(calls.paint, "cairo_paint");
    library.find(calls.status, "cairo_status");
    library.find(calls.describe, "cairo_status_to_string");
    return calls;
  }();
  return kCalls;
}

using CairoSurface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using CairoContext = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

// A pixel is a premultiplied word with alpha in its top byte, and rows have no padding.
inline CairoSurface cairoSurfaceOver(uint8_t* pixels, PixelSize size) {
  return {libcairo().createSurface(pixels, CAIRO_FORMAT_ARGB32, size.width, size.height,
                                   4 * size.width),
          libcairo().destroySurface};
}

inline CairoContext cairoContextOn(const CairoSurface& surface) {
  return {libcairo().create(surface.get()), libcairo().destroy};
}

}  // namespace offstage::renderer
