#include "renderer/svg/text/text_setter.hpp"

#include "renderer/image/ops/alpha.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/text/cells.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr double kFontLibraryWork = 2e6;
constexpr double kWorkPerOutlinePoint = 150;
constexpr double kWorkPerGlyphRead = 20'000;
constexpr double kWorkPerGlyphPixel = 50;

void appendPath(protocol::Path& path, const protocol::Path& more, const Affine& transform) {
  path.verbs.insert(path.verbs.end(), more.verbs.begin(), more.verbs.end());
  for (const Vec2 point : more.points) path.points.push_back(transform.apply(point));
}

Rect boxOfCell(const Cell& cell) {
  const double size = cell.character->span->style.fontSize;
  const FaceMetrics metrics = cell.primary->metrics();
  const double half = size * (metrics.ascent + metrics.descent) / 2;
  const double width = cell.advance / cell.stretch;
  if (cell.upright) return {0, -half, width, half};
  return {0, -size * metrics.ascent, width, size * metrics.descent};
}

// Adds the lines of one kind that the cells' spans, or those around them, ask for.
void addDecorations(std::span<const Cell> cells, std::string_view kind,
                    std::vector<TextPiece>& pieces) {
  const auto index =
      static_cast<size_t>(std::ranges::find(kDecorationLines, kind) - kDecorationLines.begin());
  const TextSpan* span = nullptr;
  const TextSpan* owner = nullptr;
  const auto asks = [&](const TextSpan& one) {
    if (one.parent == nullptr) return one.style.lines.test(index);
    return std::ranges::any_of(wordsOf(one.style[Property::TextDecoration]),
                               [&](std::string_view word) { return isKeyword(word, kind); });
  };
  for (const Cell& cell : cells) {
    if (span != cell.character->span) {
      owner = span = cell.character->span;
      while (owner != nullptr && !asks(*owner)) owner = owner->parent;
      if (owner != nullptr) pieces.push_back({owner});
    }
    if (owner == nullptr || !cell.frame) continue;
    // As Chromium places them.
    const double thickness = owner->style.fontSize / 10;
    const double ascent = owner->style.fontSize * cell.primary->metrics().ascent;
    double top = thickness / 2;
    if (kind != "underline")
      top = kind == "overline" ? -ascent - thickness : -ascent / 3 - thickness / 2;
    const Rect line{0, top, cell.advance / cell.stretch, top + thickness};
    appendPath(pieces.back().outline, outlineOf(line)->path, *cell.frame);
  }
}

}  // namespace

struct TextSetter::State {
  struct GlyphDrawing {
    protocol::Path outline;
    NodePtr picture;
  };

  State(Styler& fileStyler, LeftOut& fileLeftOut, WorkMeter& workMeter)
      : styler(fileStyler),
        leftOut(fileLeftOut),
        meter(workMeter),
        fonts(styler.fontFaces(), library, leftOut, meter) {}

  // In ems.
  const GlyphDrawing& drawingOf(const Face& face, uint32_t glyph, const Style& style) {
    const Color foreground = face.isColor() ? style.color(Property::Fill) : kBlack;
    const auto [entry, isNew] =
        drawings.try_emplace(digestOf(reinterpret_cast<uintptr_t>(&face), glyph, foreground));
    GlyphDrawing& drawing = entry->second;
    if (!isNew) return drawing;
    meter.charge(kWorkPerGlyphRead + face.ink(glyph).readingWork, kSettingText);
    if (!face.isPicture(glyph)) {
      drawing.outline = face.outline(glyph);
    } else if (const GlyphPicture picture = face.picture(glyph, foreground); picture.read) {
      meter.charge(
          kWorkPerGlyphPixel * static_cast<double>(picture.size.area()) + picture.work.total(),
          kSettingText);
      drawing.picture = makeNode(Image{
          std::make_shared<const StraightImage>(unpremultiply(picture.read())), picture.bounds});
    }
    return drawing;
  }

  void addGlyphs(const Cell& cell, TextPiece& piece) {
    const double size = piece.span->style.fontSize;
    const Affine fromEms =
        *cell.frame * Affine::rotation(cell.upright ? -90 : 0) * Affine::scaling(size, size);
    for (const Cell::Glyph& glyph : cell.glyphs) {
      const GlyphDrawing& drawing = drawingOf(*cell.face, glyph.index, piece.span->style);
      const Affine transform = fromEms * Affine::translation(glyph.origin);
      meter.charge(kWorkPerOutlinePoint * static_cast<double>(drawing.outline.points.size()),
                   kSettingText);
      appendPath(piece.outline, drawing.outline, transform);
      if (drawing.picture) piece.pictures.push_back(transformed(drawing.picture, transform));
    }
  }

  Styler& styler;
  LeftOut& leftOut;
  WorkMeter& meter;
  FontLibrary library;
  FontChooser fonts;
  Segmenter segmenter;
  std::map<const Face*, FacePtr> faces;
  std::unordered_map<Digest, GlyphDrawing, Digest::Hash> drawings;
};

TextSetter::TextSetter(Styler& styler, LeftOut& leftOut, WorkMeter& meter) {
  meter.charge(kFontLibraryWork, "finding an SVG's fonts");
  state_ = std::make_unique<State>(styler, leftOut, meter);
}

TextSetter::~TextSetter() = default;

SetText TextSetter::set(const TextContent& content) {
  State& state = *state_;
  std::vector<Cell> cells = shapeCells(content, {state.library, state.fonts, state.segmenter,
                                                 state.leftOut, state.meter, state.faces});
  const auto fits =
      std::ranges::count_if(content.spans, [](const TextSpan& s) { return s.length.has_value(); });
  state.meter.charge(10 * static_cast<double>(fits) * static_cast<double>(cells.size()),
                     kSettingText);
  placeCells(content, cells, state.styler);

  SetText text;
  addDecorations(cells, "underline", text.pieces);
  addDecorations(cells, "overline", text.pieces);
  const TextSpan* span = nullptr;
  for (const Cell& cell : cells) {
    if (!cell.frame) continue;
    if (span != cell.character->span) text.pieces.push_back({span = cell.character->span});
    state.addGlyphs(cell, text.pieces.back());
    text.box = text.box.value_or(Rect{}).united(cell.frame->boundsOf(boxOfCell(cell)));
  }
  addDecorations(cells, "line-through", text.pieces);
  return text;
}

}  // namespace offstage::renderer::svg
