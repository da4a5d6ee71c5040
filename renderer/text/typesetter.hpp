#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/model/drawable.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/cache_budget.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// One font at one weight and slant.
class Face;
class BitmapFace;

struct PlacedGlyph {
  const Face* face = nullptr;  // Kept alive by the layout.
  uint32_t index = 0;
  uint32_t span = 0;
  Vec2 origin;  // On the baseline, from the top left of the box, y down.
  double size = 0;
  uint32_t points = 0;  // In its outline.
};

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

// A font that the document brings.
struct DocumentFont {
  protocol::FontDeclaration declaration;
  AssetPtr file;
  std::shared_ptr<const BitmapFace> bitmapFace;  // Null unless the file is a BMFont.
};

// An image that holds a bitmap font's glyphs.
struct FontPage {
  Digest digest;
  PixelSize size;
  std::function<PremultipliedImage(const PixelRect&)> cut;
};

// Finds a page by the name that the font gives it.
using FindFontPage = std::function<FontPage(std::string_view name)>;

// An inline image's own width over its height.
using FindAspect = std::function<double(const protocol::InlineImage&)>;

// Finds fonts, shapes text and breaks it into lines. Caches last between renders.
class Typesetter {
 public:
  explicit Typesetter(const CacheBudget& budget = CacheBudget());
  ~Typesetter();

  // Throws InvalidAsset or UnsupportedFormat, naming the file, unless it is a usable font.
  DocumentFont open(const protocol::FontDeclaration& declaration, const AssetPtr& file,
                    const FindFontPage& findPage);

  // Lines wrap at the width or, without one, at the maximum width.
  TextLayout layout(const protocol::Text& text, const protocol::Extent& width,
                    const protocol::Extent& height, std::span<const DocumentFont> fonts,
                    WorkMeter& work, const FindAspect& findAspect = {});

  // The least width at which no word is split. Without wrapping that is the widest line, or
  // zero if `overflow` deals with a longer one.
  double longestWord(const protocol::Text& text, std::span<const DocumentFont> fonts,
                     WorkMeter& work, const FindAspect& findAspect = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer
