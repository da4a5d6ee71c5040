#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/model/drawable.hpp"
#include "renderer/text/fonts/faces/glyph.hpp"

namespace offstage::renderer {

// A piece of an underline, an overline or a line through the text.
struct PlacedDecoration {
  uint32_t span = 0;
  Rect rect;
  double baseline = 0;  // Of the glyphs that it keeps its distance from, when those are snapped.
  Color defaultFill;
  bool overGlyphs = false;
};

struct PlacedImage {
  uint32_t span = 0;
  Rect rect;
};

struct PlacedBackground {
  const protocol::Paint* fill = nullptr;
  Rect rect;
  protocol::Radii radii{};
};

// What one span draws in one stretch of a line. Each run's items follow those of the run before.
struct PlacedRun {
  uint32_t span = 0;
  uint32_t glyphsEnd = 0;
  uint32_t decorationsEnd = 0;
  uint32_t imagesEnd = 0;
};

struct TextLayout {
  Size size;  // The drawable's box.
  double firstLineHeight = 0;
  double firstBaseline = 0;  // From the top of the box.
  Rect inkBounds;            // Contains every glyph and image, before any stroke.
  std::vector<PlacedGlyph> glyphs;
  std::vector<PlacedDecoration> decorations;
  std::vector<PlacedImage> images;
  std::vector<PlacedRun> runs;  // Only those that draw something.
  std::vector<PlacedBackground> backgrounds;
  std::vector<std::shared_ptr<const Face>> faces;
  std::vector<Warning> warnings;  // Without pointers.
};

// An inline image's own width over its height.
using FindAspect = std::function<double(const protocol::InlineImage&)>;

}  // namespace offstage::renderer
