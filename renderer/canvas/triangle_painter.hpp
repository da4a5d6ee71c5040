#pragma once

#include "renderer/canvas/easel.hpp"
#include "renderer/canvas/image_sources.hpp"

namespace offstage::renderer {

// A `triangles` drawable with its pixels found.
struct LoadedTriangles {
  const protocol::Triangles* fields = nullptr;
  const SourceImage* source = nullptr;  // Null without a src.
  Rect bounds;

  bool hasPaint() const { return fields->fill || !fields->colors.empty() || source != nullptr; }
};

// Errors point into `json`, the drawable's object.
LoadedTriangles loadTriangles(const protocol::Triangles& fields, const protocol::Json* json,
                              ImageSources& sources);

// One command. The outline is anti-aliased, and edges between triangles leave no seam.
void paintTriangles(Easel& easel, const LoadedTriangles& triangles, Size size, const View& view);

}  // namespace offstage::renderer
