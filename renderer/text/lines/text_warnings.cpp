#include "renderer/text/lines/text_warnings.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace offstage::renderer {
namespace {

// The first few different items, joined by commas.
class ShortList {
 public:
  void add(std::string item) {
    if (!full() && std::ranges::count(items_, item) == 0) items_.push_back(std::move(item));
  }
  bool empty() const { return items_.empty(); }
  bool full() const { return items_.size() > kShown; }

  std::string joined() const {
    std::string text = items_.front();
    for (size_t i = 1; i < items_.size(); ++i) text += i < kShown ? ", " + items_[i] : " and more";
    return text;
  }

 private:
  static constexpr size_t kShown = 8;
  std::vector<std::string> items_;
};

std::string describeCharacter(uint32_t character) {
  std::array<char, U8_MAX_LENGTH> utf8{};
  size_t length = 0;
  U8_APPEND_UNSAFE(utf8, length, character);
  return fmt::format("{} (U+{:04X})", quote({utf8.data(), length}), character);
}

}  // namespace

void warnOfUnknownFamilies(std::span<const std::string_view> families, TextLayout& layout) {
  ShortList names;
  for (const std::string_view family : families) names.add(quote(family));
  if (names.empty()) return;
  const bool listedAsInCss = std::ranges::any_of(
      families, [](std::string_view family) { return family.find(',') != std::string_view::npos; });
  layout.warnings.push_back(
      {WarningCode::UnknownFont,
       fmt::format("no font family {} is in \"fonts\" or installed, so another is used{}",
                   names.joined(), listedAsInCss ? "; write several families as an array" : "")});
}

void warnOfMissingGlyphs(const ClusteredText& text, const TextBlock& block, TextLayout& layout) {
  ShortList missing;
  for (const Cluster& cluster : std::span(text.clusters).first(block.lines.back().end)) {
    if (cluster.lacksInk) missing.add(describeCharacter(baseOf(text.charactersOf(cluster))));
    if (std::ranges::count(text.glyphsOf(cluster), kMissingGlyph, &ShapedGlyph::index) == 0)
      continue;
    for (const char32_t character : missingFrom(*cluster.face, text.charactersOf(cluster))) {
      missing.add(describeCharacter(character));
    }
    if (missing.full()) break;
  }
  if (missing.empty()) return;
  layout.warnings.push_back(
      {WarningCode::MissingGlyph,
       fmt::format("no font has a glyph for {}; add one that does to \"fonts\"",
                   missing.joined())});
}

// Another font's emoji is still that emoji, but a letter was to have the look of its font.
void warnOfSvgGlyphs(const ClusteredText& text, const TextBlock& block, TextLayout& layout) {
  ShortList letters;
  for (const Cluster& cluster : std::span(text.clusters).first(block.lines.back().end)) {
    if (!cluster.lostSvgGlyph) continue;
    const char32_t base = baseOf(text.charactersOf(cluster));
    if (u_hasBinaryProperty(base, UCHAR_EMOJI) == 0) letters.add(describeCharacter(base));
    if (letters.full()) break;
  }
  if (letters.empty()) return;
  layout.warnings.push_back(
      {WarningCode::UnsupportedFeature,
       fmt::format("a font has {} only in its SVG table, which is not drawn; use the font's COLR "
                   "or outline version",
                   letters.joined())});
}

void warnOfOverflow(const protocol::Text& text, const TextBlock& block, TextLayout& layout) {
  if (text.overflow == protocol::TextOverflow::Clip) return;
  if (block.cut && text.overflow == protocol::TextOverflow::Visible) {
    layout.warnings.push_back(
        {WarningCode::TextOverflow,
         fmt::format("the text is cut by \"maxLines\": {}; set \"overflow\" to \"ellipsis\", "
                     "\"shrink\" or \"clip\" if that is meant",
                     block.lines.size())});
    return;
  }
  // Only glyphs count: empty space above and below a line may stick out, and so may a glyph that
  // overhangs a line that fits.
  const Rect box = toRect(layout.size).inflated(kFitTolerance);
  const Rect& ink = layout.inkBounds;
  const bool tooWide =
      block.size.width > box.right && (ink.left < box.left || ink.right > box.right);
  const bool tooTall =
      block.size.height > box.bottom && (ink.top < box.top || ink.bottom > box.bottom);
  if (!tooWide && !tooTall) return;
  layout.warnings.push_back(
      {WarningCode::TextOverflow,
       fmt::format("the text takes {:.1f} x {:.1f} px, but its box is {:.1f} x {:.1f}",
                   block.size.width, block.size.height, layout.size.width, layout.size.height)});
}

}  // namespace offstage::renderer
