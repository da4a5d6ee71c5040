#include <fmt/core.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "renderer/svg/text/cells.hpp"
#include "renderer/svg/text/font_features.hpp"
#include "renderer/text/lines/shaper.hpp"

namespace offstage::renderer::svg {
namespace {

bool standsUpright(char32_t code, const Style& style) {
  if (!style.is(Property::TextOrientation, "mixed"))
    return style.is(Property::TextOrientation, "upright");
  return !style[Property::WritingMode].starts_with("sideways") &&
         u_getIntPropertyValue(code, UCHAR_VERTICAL_ORIENTATION) != U_VO_ROTATED;
}

// Shapes characters that lie between two given positions.
class ChunkShaper {
 public:
  ChunkShaper(std::span<const Character> characters, const Style& outermost,
              const ShapingTools& tools)
      : characters_(characters), tools_(tools), vertical_(isVertical(outermost)) {
    text_.direction = outermost.is(Property::Direction, "rtl")
                          ? protocol::TextDirection::RightToLeft
                          : protocol::TextDirection::LeftToRight;
    for (size_t i = 0; i < characters.size(); ++i) {
      const Character& character = characters[i];
      if (i == 0 || character.span != characters[i - 1].span) startSpan(character.span->style);
      icu::UnicodeString(static_cast<UChar32>(character.code)).toUTF8String(texts_.back());
      text_.spans.back().text = texts_.back();
      sources_.insert(sources_.end(), U16_LENGTH(character.code), &character);
      movesLetters_ |= character.rotation != 0 || (i > 0 && character.shift != Vec2{});
    }
  }

  void appendCells(std::vector<Cell>& cells) {
    ClusteredText clustered = tools_.segmenter.segment(text_, tools_.meter);
    for (Cluster& cluster : clustered.clusters) {
      const Style& style = *styles_[cluster.span];
      if (!style.is(Property::UnicodeBidi, "bidi-override isolate-override")) continue;
      cluster.bidiLevel = style.is(Property::Direction, "rtl") ? 1 : 2;
    }
    FontContext context{tools_.library, embedded_, tools_.meter};
    Shaper shaper(text_, context);
    for (uint32_t span = 0; span < styles_.size(); ++span) {
      std::vector<FontFeature> features = featuresOf(*styles_[span]);
      if (movesLetters_) features.insert(features.end(), {{"liga", 0}, {"clig", 0}});
      if (vertical_) features.push_back({"vert", 1});
      shaper.setFeatures(span, std::move(features));
    }
    shaper.shape(clustered);
    for (const FacePtr& face : context.faces) tools_.faces.emplace(face.get(), face);

    std::vector<UBiDiLevel> levels;
    levels.reserve(clustered.clusters.size());
    for (const Cluster& cluster : clustered.clusters) levels.push_back(cluster.bidiLevel);
    std::vector<int32_t> order(levels.size());
    ubidi_reorderVisual(levels.data(), static_cast<int32_t>(levels.size()), order.data());
    const size_t first = cells.size();
    for (const int32_t index : order) {
      const Cluster& cluster = clustered.clusters[index];
      if (cluster.inLigature && cells.size() > first) continue;
      cells.push_back(cellOf(cluster, clustered, shaper.primaryFace(cluster.span)));
    }
    cells[first].anchor = &characters_.front();
  }

 private:
  void startSpan(const Style& style) {
    tools_.meter.charge(kWorkPerSpan, kSettingText);
    const FontChooser::Choice& choice = tools_.fonts.choose(style[Property::FontFamily]);
    if (choices_.insert(&choice).second) {
      embedded_.insert(embedded_.end(), choice.embedded.begin(), choice.embedded.end());
    }
    protocol::Span& span = text_.spans.emplace_back();
    span.families = choice.families;
    span.size = style.fontSize;
    span.weight = style.fontWeight;
    if (!style.is(Property::FontStyle, "normal")) span.fontStyle = protocol::FontStyle::Italic;
    span.letterSpacing = spacingOf(style, Property::LetterSpacing);
    span.lang = style[Property::Language];
    texts_.emplace_back();
    styles_.push_back(&style);
  }

  static double spacingOf(const Style& style, Property property) {
    return parseLength(style[property], {style.fontSize, style.fontSize}).value_or(0);
  }

  Cell cellOf(const Cluster& cluster, const ClusteredText& clustered, const Face& primary) const {
    const Style& style = *styles_[cluster.span];
    const Character& character = *sources_[cluster.begin];
    Cell cell{&character, cluster.face, &primary, {}, cluster.advance};
    double pen = 0;
    for (const ShapedGlyph& glyph : clustered.glyphsOf(cluster)) {
      if (glyph.index == kMissingGlyph) {
        const char32_t code = sources_[std::min<size_t>(glyph.source, sources_.size() - 1)]->code;
        tools_.leftOut.add(fmt::format("a glyph for U+{:04X}", static_cast<uint32_t>(code)));
      }
      cell.glyphs.push_back({glyph.index, glyph.offset + Vec2{pen, 0}});
      pen += glyph.advance;
    }
    if (character.code == ' ' || character.code == U'\u00A0') {
      cell.advance += spacingOf(style, Property::WordSpacing);
    }
    cell.upright = vertical_ && standsUpright(character.code, style);
    if (cell.upright) {
      for (Cell::Glyph& glyph : cell.glyphs) glyph.origin.x -= pen / 2;
      const FaceMetrics metrics = cluster.face->metrics();
      const bool isSquare =
          u_getIntPropertyValue(character.code, UCHAR_VERTICAL_ORIENTATION) != U_VO_ROTATED;
      cell.advance += style.fontSize * ((isSquare ? 1 : metrics.ascent + metrics.descent) - pen);
      // The ideographic square has this much of its height above the baseline.
      constexpr double kSquareAscent = 0.88;
      for (Cell::Glyph& glyph : cell.glyphs)
        glyph.origin.y += isSquare ? kSquareAscent : metrics.ascent;
    }
    return cell;
  }

  std::span<const Character> characters_;
  const ShapingTools& tools_;
  bool vertical_;
  bool movesLetters_ = false;
  protocol::Text text_;
  std::deque<std::string> texts_;
  std::vector<const Style*> styles_;
  std::vector<const Character*> sources_;  // For each UTF-16 unit.
  std::set<const FontChooser::Choice*> choices_;
  std::vector<DocumentFont> embedded_;
};

bool startsChunk(const Character& before, const Character& character) {
  if (before.span->track != character.span->track) return true;
  // A mark stays on its letter.
  const bool extends = u_hasBinaryProperty(character.code, UCHAR_GRAPHEME_EXTEND) != 0 ||
                       character.code == U'\u200D' || before.code == U'\u200D';
  return (character.x || character.y) && !extends;
}

}  // namespace

bool isVertical(const Style& style) {
  return !style.is(Property::WritingMode, "lr lr-tb rl rl-tb horizontal-tb");
}

std::vector<Cell> shapeCells(const TextContent& content, const ShapingTools& tools) {
  std::vector<Cell> cells;
  const std::span<const Character> characters = content.characters;
  for (size_t begin = 0, end = 0; begin < characters.size(); begin = end) {
    for (++end; end < characters.size() && !startsChunk(characters[end - 1], characters[end]);)
      ++end;
    ChunkShaper(characters.subspan(begin, end - begin), content.spans.front().style, tools)
        .appendCells(cells);
  }
  return cells;
}

}  // namespace offstage::renderer::svg
