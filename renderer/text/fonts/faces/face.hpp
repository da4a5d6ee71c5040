#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/support/work_meter.hpp"
#include "renderer/text/fonts/faces/glyph.hpp"

namespace offstage::renderer {

// An OpenType feature, such as "smcp".
struct FontFeature {
  std::string tag;
  uint32_t value = 1;

  bool operator==(const FontFeature&) const = default;
};

// A stretch of text in one face, script and direction.
struct ShapingRun {
  std::u16string_view text;  // All of it, since letters join across the ends of the run.
  uint32_t begin = 0;
  uint32_t end = 0;
  std::string_view script;  // ISO 15924.
  std::string_view language;
  bool rightToLeft = false;
  bool ligatures = true;
  std::span<const FontFeature> features;
};

inline constexpr uint32_t kMissingGlyph = 0;

struct ShapedGlyph {
  uint32_t index = kMissingGlyph;
  uint32_t source = 0;  // Where its characters start in the text.
  double advance = 0;
  Vec2 offset;
};

struct FaceMetrics {
  double ascent = 0;
  double descent = 0;  // Positive below the baseline.
  double lineGap = 0;
};

// Where a face puts its decorations. Offsets go from the baseline down to the top of the line.
// The defaults serve a font that does not say.
struct DecorationMetrics {
  double underlineOffset = 0.1;
  double underlineThickness = 0.0625;
  double strikeOffset = -0.3;
  double strikeThickness = 0.0625;
};

// What is known of a glyph without drawing it.
struct GlyphInk {
  Rect bounds;             // Empty for a glyph that draws nothing.
  uint32_t points = 0;     // In its outline.
  bool onlyInSvg = false;  // It is empty because the font has it only in its SVG table.
  double readingWork = 0;  // In WorkMeter units. Zero for a glyph of ordinary complexity.
};

struct InstalledFontFile {
  std::string name;  // The family and the style.
  Digest digest;     // Of its bytes.
};

// One font at one weight and slant: all that layout and painting know of a font format.
// Lengths are in ems, with y down.
class Face {
 public:
  virtual ~Face() = default;

  // Equal for faces that shape and draw alike.
  virtual Digest digest() const = 0;
  // Absent for a font that the document brings.
  virtual std::optional<InstalledFontFile> installedFile() const { return std::nullopt; }
  virtual FaceMetrics metrics() const = 0;
  virtual DecorationMetrics decorationMetrics() const { return {}; }
  // The size in pixels of text that gives none.
  virtual double defaultSize() const = 0;
  // The colour of text that gives no fill.
  virtual Color defaultFill() const { return kBlack; }
  virtual bool isColor() const = 0;
  virtual bool has(char32_t character) const = 0;
  // What the file calls its family, whatever the document does.
  virtual std::string_view ownName() const { return {}; }
  // True if a letter that it lacks may be put together from its accents.
  virtual bool buildsLetters() const { return false; }
  // False if every character that it has is known to have ink.
  virtual bool mayLackInk() const { return true; }

  // True if it is known that no rule of the font reaches across a space.
  virtual bool shapesWordsApart() const { return false; }
  // Appends the run's glyphs from left to right.
  virtual void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const = 0;

  virtual GlyphInk ink(uint32_t glyph) const = 0;
  virtual bool isPicture(uint32_t glyph) const = 0;
  virtual protocol::Path outline(uint32_t glyph) const = 0;
  // `foreground` is for the parts of a colour glyph that take the colour of the text.
  virtual GlyphPicture picture(uint32_t glyph, const Color& foreground) const = 0;
};

using FacePtr = std::shared_ptr<const Face>;

// The glyph's ink, with the work of finding it charged.
inline GlyphInk chargedInk(const Face& face, uint32_t glyph, WorkMeter& work) {
  const GlyphInk ink = face.ink(glyph);
  if (ink.readingWork > 0) {
    work.chargeOnce(digestOf("ink", face.digest(), glyph), ink.readingWork, "reading glyphs");
  }
  return ink;
}

inline Rect atFontSize(const Rect& ems, double size) {
  return {ems.left * size, ems.top * size, ems.right * size, ems.bottom * size};
}

}  // namespace offstage::renderer
