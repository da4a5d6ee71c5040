#include "renderer/text/lines/shaper.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "renderer/text/fonts/faces/feature_tables.hpp"
#include "renderer/text/lines/language.hpp"

namespace offstage::renderer {
namespace {

constexpr int kSpacesPerTab = 8;
// Longer runs are cut, after a space if one comes in time, to keep shaping linear.
constexpr uint32_t kLongRun = 1024;
constexpr uint32_t kLongestRun = 2 * kLongRun;
// A font's substitutions can turn each character into dozens of glyphs.
constexpr size_t kMostGlyphs = 4 << 20;
constexpr double kWorkPerFeatureSet = 100'000;
constexpr double kWorkPerFeatureOfRun = 20;

Digest digestOfFontChoice(const protocol::Span& span) {
  Digest digest = digestOf(span.weight, span.fontStyle);
  for (const std::string_view family : span.families) {
    digest = digestOf(digest, digestOfBytes(family));
  }
  for (const auto& [tag, value] : span.axes) {
    digest = digestOf(digest, tag, value.value_or(opticalSizeOf(span)));
  }
  return digest;
}

std::vector<FontFeature> featuresOfSpan(const protocol::Span& span) {
  std::vector<FontFeature> features;
  features.reserve(span.features.size());
  for (const auto& [tag, value] : span.features) {
    features.push_back({{tag.begin(), tag.end()}, value});
  }
  return features;
}

bool standsApart(const protocol::Span& span) {
  return span.baseline.kind != protocol::BaselineShift::Kind::Pixels || span.baseline.pixels != 0 ||
         (span.background && span.background->padding.horizontal() > 0);
}

bool hasGlyphs(const Cluster& cluster) {
  return cluster.kind == Cluster::Kind::Printed || cluster.kind == Cluster::Kind::Space;
}

bool shouldHaveInk(char32_t c) {
  constexpr uint32_t kVisible = U_GC_L_MASK | U_GC_N_MASK | U_GC_P_MASK | U_GC_S_MASK;
  // The empty Braille pattern, the object replacement character and the null notehead.
  constexpr std::u32string_view kBlankSigns = U"\u2800\uFFFC\U0001D159";
  return (U_GET_GC_MASK(c) & kVisible) != 0 && kBlankSigns.find(c) == kBlankSigns.npos &&
         u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0;
}

// Spacing would tear the letters of these scripts apart.
bool isCursive(UScriptCode script) {
  constexpr std::array kCursive{USCRIPT_ARABIC,    USCRIPT_SYRIAC,  USCRIPT_NKO,
                                USCRIPT_MANDAIC,   USCRIPT_ADLAM,   USCRIPT_HANIFI_ROHINGYA,
                                USCRIPT_MONGOLIAN, USCRIPT_PHAGS_PA};
  return std::ranges::count(kCursive, script) > 0;
}

// A ligature has one paint, so it must not take letters from two spans.
bool changesSpanInsideWord(std::span<const Cluster> run) {
  return std::ranges::adjacent_find(run, [](const Cluster& left, const Cluster& right) {
           return left.span != right.span && !left.isBlank() && !right.isBlank();
         }) != run.end();
}

void giveGlyphsToClusters(const std::vector<ShapedGlyph>& glyphs, size_t firstGlyph,
                          std::span<Cluster> run, double size) {
  for (Cluster& cluster : run) {
    cluster.firstGlyph = cluster.glyphCount = 0;
    cluster.advance = 0;
  }
  size_t owner = 0;
  for (size_t i = firstGlyph; i < glyphs.size(); ++i) {
    while (glyphs[i].source < run[owner].begin) --owner;
    while (glyphs[i].source >= run[owner].end) ++owner;
    Cluster& cluster = run[owner];
    if (cluster.glyphCount++ == 0) cluster.firstGlyph = i;
    cluster.advance += glyphs[i].advance * size;
  }
}

}  // namespace

Shaper::Shaper(const protocol::Text& text, FontContext& fonts)
    : work_(fonts.work), words_(fonts.library.words()) {
  spans_.reserve(text.spans.size());
  for (const protocol::Span& span : text.spans) {
    FontStack& stack = stacks_.try_emplace(digestOfFontChoice(span), fonts, span).first->second;
    spans_.push_back({&stack, span.size.value_or(stack.primary().defaultSize()), span.letterSpacing,
                      shapingLanguage(span.lang), featuresOfSpan(span), standsApart(span)});
  }
}

void Shaper::shape(ClusteredText& text) {
  const std::string_view implied = impliedLanguage(text);
  for (SpanFont& span : spans_) {
    if (span.language.empty()) span.language = implied;
  }
  chooseFaces(text);
  chooseFiles(text);
  text.glyphs.reserve(text.clusters.size());
  for (std::span<Cluster> rest = text.clusters; !rest.empty();) {
    std::span<Cluster> run = takeRun(rest);
    if (!hasGlyphs(run.front())) continue;
    const size_t firstGlyph = text.glyphs.size();
    shapeRun(text, run);
    if (!run.front().face->mayLackInk() || !replaceBlankGlyphs(text, run)) continue;
    text.glyphs.resize(firstGlyph);
    while (!run.empty()) shapeRun(text, takeRun(run));
  }
}

void Shaper::chooseFaces(ClusteredText& text) {
  for (Cluster& cluster : text.clusters) {
    const SpanFont& span = spans_[cluster.span];
    cluster.face = hasGlyphs(cluster) ? &span.stack->faceFor(text.charactersOf(cluster),
                                                             cluster.script, span.language)
                                      : &span.stack->primary();
    if (cluster.kind == Cluster::Kind::Tab) {
      cluster.advance = kSpacesPerTab * shapeMarker(u" ", cluster.span).advance;
    }
  }
}

void Shaper::chooseFiles(ClusteredText& text) const {
  const auto chooserOf = [&](const Cluster& cluster) {
    return hasGlyphs(cluster) ? spans_[cluster.span].stack->chooserOf(*cluster.face) : nullptr;
  };
  for (auto begin = text.clusters.begin(); begin != text.clusters.end();) {
    FileChooser* chooser = chooserOf(*begin);
    const auto end = std::find_if(begin, text.clusters.end(),
                                  [&](const Cluster& next) { return chooserOf(next) != chooser; });
    if (chooser != nullptr) chooser->choose(text, {begin, end});
    begin = end;
  }
}

bool Shaper::replaceBlankGlyphs(const ClusteredText& text, std::span<Cluster> run) const {
  bool replaced = false;
  bool blank = false;  // The later clusters of a ligature keep these two from its first.
  bool onlyInSvg = false;
  for (Cluster& cluster : run) {
    if (!cluster.inLigature) {
      blank = true;
      onlyInSvg = false;
    }
    for (const auto& glyph : text.glyphsOf(cluster)) {
      const GlyphInk ink = chargedInk(*cluster.face, glyph.index, work_);
      blank &= ink.bounds.empty() && glyph.index != kMissingGlyph;
      onlyInSvg |= ink.onlyInSvg;
    }
    const std::u16string_view characters = text.charactersOf(cluster);
    if (!blank || cluster.isBlank() || !(onlyInSvg || shouldHaveInk(baseOf(characters)))) continue;
    const SpanFont& span = spans_[cluster.span];
    const Face* face = span.stack->faceWithInkFor(characters, cluster.script, span.language);
    cluster.lacksInk = face == nullptr;
    cluster.lostSvgGlyph = onlyInSvg;
    if (face == nullptr || face == cluster.face) continue;
    cluster.face = face;
    replaced = true;
  }
  return replaced;
}

bool Shaper::continuesRun(const Cluster& last, const Cluster& next) const {
  if (!hasGlyphs(last) || !hasGlyphs(next)) return false;
  if (last.script != next.script || last.bidiLevel != next.bidiLevel) return false;
  if (last.face != next.face && last.face->digest() != next.face->digest()) return false;
  if (last.span == next.span) return true;
  const SpanFont& left = spans_[last.span];
  const SpanFont& right = spans_[next.span];
  return left.size == right.size && left.letterSpacing == right.letterSpacing &&
         left.language == right.language && left.features == right.features && !left.standsApart &&
         !right.standsApart;
}

std::span<Cluster> Shaper::takeRun(std::span<Cluster>& clusters) const {
  size_t end = 1;
  for (; end < clusters.size() && continuesRun(clusters[end - 1], clusters[end]); ++end) {
    const uint32_t length = clusters[end].begin - clusters.front().begin;
    if (length >= (clusters[end - 1].isBlank() ? kLongRun : kLongestRun)) break;
  }
  return std::exchange(clusters, clusters.subspan(end)).first(end);
}

void Shaper::shapeRun(ClusteredText& text, std::span<Cluster> run) const {
  const Cluster& first = run.front();
  const SpanFont& span = spans_[first.span];
  const bool spaced = span.letterSpacing != 0 && !isCursive(first.script);
  const size_t firstGlyph = text.glyphs.size();
  if (!span.features.empty()) {
    work_.chargeOnce(digestOf(first.face->digest(), first.script, digestOfFeatures(span.features)),
                     kWorkPerFeatureSet, "preparing a font's features");
    work_.charge(kWorkPerFeatureOfRun * span.features.size(), "preparing a font's features");
  }
  words_.shape(*first.face,
               {.text = text.characters,
                .begin = first.begin,
                .end = run.back().end,
                .script = uscript_getShortName(first.script),
                .language = span.language,
                .rightToLeft = first.bidiLevel % 2 == 1,
                .ligatures = !spaced && !changesSpanInsideWord(run),
                .features = span.features},
               text.glyphs);
  if (text.glyphs.size() > kMostGlyphs) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the font turns the text into over {} glyphs", kMostGlyphs));
  }
  giveGlyphsToClusters(text.glyphs, firstGlyph, run, span.size);
  for (Cluster& cluster : run) {
    cluster.inLigature = cluster.glyphCount == 0 && &cluster != &first;
    if (cluster.advance > 0 && (spaced || cluster.isBlank())) cluster.advance += span.letterSpacing;
    cluster.advance = std::max(0.0, cluster.advance);
  }
}

const Marker& Shaper::marker(MarkerKind kind, uint32_t span) {
  const auto [entry, added] = markers_.try_emplace({kind, span});
  if (added) {
    const Face& face = primaryFace(span);
    const std::u16string_view ellipsis = !face.has(U'…') && face.has(U'.') ? u"..." : u"…";
    entry->second = shapeMarker(kind == MarkerKind::Hyphen ? u"-" : ellipsis, span);
  }
  return entry->second;
}

Marker Shaper::shapeMarker(std::u16string_view characters, uint32_t span) {
  const SpanFont& font = spans_[span];
  Marker marker{&font.stack->faceFor(characters.substr(0, 1), USCRIPT_LATIN, font.language), span};
  marker.face->shape({.text = characters,
                      .end = static_cast<uint32_t>(characters.size()),
                      .script = "Latn",
                      .language = font.language,
                      .features = font.features},
                     marker.glyphs);
  for (const ShapedGlyph& glyph : marker.glyphs) marker.advance += glyph.advance * font.size;
  marker.advance = std::max(0.0, marker.advance);
  return marker;
}

}  // namespace offstage::renderer
