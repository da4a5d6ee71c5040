#include <algorithm>
#include <array>

#include "renderer/path/rasterizer.hpp"
#include "renderer/text/bitmap/bitmap_font.hpp"
#include "renderer/text/fonts/faces/face.hpp"
#include "renderer/text/typesetter.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

// A tenth of a second, so that a costly font is refused as the renderer would refuse it.
constexpr int64_t kFontWork = 20'000'000;

void drawOutlineGlyph(const PlacedGlyph& glyph, const Rect& ink, WorkMeter& work) {
  const Path outline = glyphOutline(glyph);
  for (const Vec2 point : outline.points) {
    require(ink.contains({point.x, point.y, point.x, point.y}), "an outline lies in its ink");
  }
  const PixelRect window{-8, -24, 24, 8};
  work.charge(rasterWork({outline}, window), "rasterising");
  rasterize({outline}, window);
}

void drawPictureGlyph(const PlacedGlyph& glyph, WorkMeter& work) {
  const GlyphPicture picture = glyphPicture(glyph);
  if (picture.bounds.empty()) return;
  if (!picture.paints) {
    work.charge(picture.size.area(), "reading");
    return require(picture.read().size() == picture.size, "a picture has its stated size");
  }
  const ColorGlyph paints = picture.paints();
  const Affine toDevice = Affine::scaling(glyph.size, glyph.size);
  const PixelRect window{-4, -16, 16, 4};
  work.charge(workToPaint(paints, toDevice, window).total(), "painting");
  const PremultipliedImage image = paintColorGlyph(paints, toDevice, window);
  const PixelRect inked = roundOut(picture.bounds);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const PixelRect pixel = PixelRect::fromSize(window.left + x, window.top + y, 1, 1);
      require(image.at(x, y)[3] == 0 || inked.contains(pixel), "a glyph paints inside its bounds");
    }
  }
}

}  // namespace

void fuzzFont(std::string_view input) {
  const auto file = std::make_shared<Asset>(Asset{"a.ttf", std::string(input)});
  Typesetter typesetter;
  WorkMeter work(kFontWork);
  refusalOf([&] {
    const auto noPage = [](std::string_view) -> FontPage {
      throw Error(ErrorCode::AssetNotFound, "a BMFont has its own target");
    };
    // Twice, so that the text is shared out among the files of a family.
    const DocumentFont font = typesetter.open({"A"}, file, noPage);
    const std::array fonts{font, font};
    Text text{.spans = {{.text = "abcdefghijklmnopqrstuvwx ba\u0301 e\u0302\u0301😀", .size = 12},
                        {.text = "atuvwx", .size = 12}}};
    text.spans[1].weight = 700;
    text.spans[1].fontStyle = FontStyle::Italic;
    for (Span& span : text.spans) span.families = {"A"};

    const TextLayout layout = typesetter.layout(text, {}, {}, fonts, work);
    require(std::isfinite(layout.size.width + layout.size.height + layout.inkBounds.area()),
            "a layout is finite");
    for (const PlacedGlyph& glyph : layout.glyphs) {
      const GlyphInk ink = glyph.face->ink(glyph.index);
      if (isPicture(glyph)) {
        drawPictureGlyph(glyph, work);
      } else {
        drawOutlineGlyph(glyph, atFontSize(ink.bounds, glyph.size), work);
      }
    }
  });
}

void fuzzBitmapFont(std::string_view input) {
  BitmapFont font;
  if (const auto error = refusalOf([&] { font = readBitmapFont({"a.fnt", std::string(input)}); })) {
    return require(error->detail.starts_with(R"(the font "a.fnt" )"), "an error names the file");
  }
  require(isBitmapFont(input) && !font.glyphs.empty(), "a font is known as one, with glyphs");
  require(font.size >= 1 && font.lineHeight >= 1, "a font's size can be divided by");
  require(std::is_sorted(font.glyphs.begin(), font.glyphs.end(),
                         [](const auto& a, const auto& b) { return a.character < b.character; }),
          "glyphs are sorted");
  for (const BitmapFont::Glyph& glyph : font.glyphs) {
    if (glyph.source.empty()) continue;
    const BitmapFont::Page& page = font.pages.at(glyph.page);
    require(!page.file.empty(), "a glyph's page has a file");
    require(
        page.used.left >= 0 && page.used.top >= 0 && page.used.united(glyph.source) == page.used,
        "a glyph lies in the used part of its page");
  }
}

}  // namespace offstage
