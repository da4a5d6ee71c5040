#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "renderer/text/fonts/faces/clusters.hpp"
#include "renderer/text/fonts/font_stack.hpp"

namespace offstage::renderer {

// What a line may end in that is not in the text.
enum class MarkerKind { Hyphen, Ellipsis };

struct Marker {
  const Face* face = nullptr;
  uint32_t span = 0;
  std::vector<ShapedGlyph> glyphs;
  double advance = 0;  // Pixels.
};

// Gives the clusters of one text their faces, glyphs and advances. Nothing is hinted, so one
// shaping serves every width and every size that the text may shrink to.
class Shaper {
 public:
  Shaper(const protocol::Text& text, FontContext& fonts);

  // Call it before shape().
  void setFeatures(uint32_t span, std::vector<FontFeature> features) {
    spans_[span].features = std::move(features);
  }

  void shape(ClusteredText& text);

  const Face& primaryFace(uint32_t span) const { return spans_[span].stack->primary(); }
  double fontSize(uint32_t span) const { return spans_[span].size; }
  const Marker& marker(MarkerKind kind, uint32_t span);

 private:
  struct SpanFont {
    FontStack* stack;
    double size;
    double letterSpacing;
    std::string language;
    std::vector<FontFeature> features;
    bool standsApart;  // Padding or a baseline of its own parts it from its neighbours.
  };

  void chooseFaces(ClusteredText& text);
  void chooseFiles(ClusteredText& text) const;
  // True if any cluster got another face.
  bool replaceBlankGlyphs(const ClusteredText& text, std::span<Cluster> run) const;
  bool continuesRun(const Cluster& last, const Cluster& next) const;
  // Removes and returns the first run.
  std::span<Cluster> takeRun(std::span<Cluster>& clusters) const;
  void shapeRun(ClusteredText& text, std::span<Cluster> run) const;
  Marker shapeMarker(std::u16string_view characters, uint32_t span);

  WorkMeter& work_;
  WordCache& words_;
  std::unordered_map<Digest, FontStack, Digest::Hash> stacks_;
  std::vector<SpanFont> spans_;
  std::map<std::pair<MarkerKind, uint32_t>, Marker> markers_;
};

}  // namespace offstage::renderer
