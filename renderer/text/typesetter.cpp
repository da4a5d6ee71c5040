#include "renderer/text/typesetter.hpp"

#include <fmt/core.h>

#include <limits>

#include "renderer/text/font_library.hpp"
#include "renderer/text/placement.hpp"
#include "renderer/text/segmenter.hpp"
#include "renderer/text/text_warnings.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkPerSpan = 400;
constexpr double kWorkPerTextByte = 200;
// Layout takes some 150 bytes of memory for each byte of text.
constexpr size_t kMaxTextBytes = 2 << 20;

void admitText(const protocol::Text& text, WorkMeter& work) {
  size_t bytes = 0;
  for (const protocol::Span& span : text.spans) bytes += span.text.size();
  if (bytes > kMaxTextBytes) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the text is {} bytes long; the limit is {}", bytes, kMaxTextBytes));
  }
  work.charge(kWorkPerSpan * text.spans.size() + kWorkPerTextByte * bytes, "laying out text");
}

bool mayWrap(const ClusteredText& text, double width) {
  double total = 0;
  for (const Cluster& cluster : text.clusters) total += cluster.advance;
  return total > width;
}

}  // namespace

struct Typesetter::State {
  FontLibrary library;
  Segmenter segmenter;
};

Typesetter::Typesetter(const CacheBudget& budget) : state_(new State{FontLibrary(budget)}) {}

Typesetter::~Typesetter() = default;

DocumentFont Typesetter::open(const protocol::FontDeclaration& declaration, const AssetPtr& file,
                              const FindFontPage& findPage) {
  return state_->library.open(declaration, file, findPage);
}

TextLayout Typesetter::layout(const protocol::Text& text, const protocol::Extent& width,
                              const protocol::Extent& height, std::span<const DocumentFont> fonts,
                              WorkMeter& work, const FindAspect& /*findAspect*/) {
  admitText(text, work);
  ClusteredText clustered = state_->segmenter.segment(text, work);
  FontContext context{state_->library, fonts, work};
  Shaper shaper(text, context);
  shaper.shape(clustered);

  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  const Size room{width.resolve(kUnbounded), height.resolve(kUnbounded)};
  if (mayWrap(clustered, room.width)) state_->segmenter.markLineBreaks(clustered);
  const LineBreaker breaker(clustered, shaper, text.lineHeight);
  const double fontSize = text.size.value_or(shaper.fontSize(0));
  const TextBlock block = fitLines(breaker, text, fontSize, room, work);

  TextLayout layout{.size = {width.resolve(block.size.width), height.resolve(block.size.height)}};
  layout.firstLineHeight = block.lines.front().height() * block.scale;
  placeGlyphs(text, clustered, shaper, block, layout, work);
  warnOfUnknownFamilies(context.unknownFamilies, layout);
  warnOfMissingGlyphs(clustered, block, layout);
  warnOfSvgGlyphs(clustered, block, layout);
  warnOfOverflow(text, block, layout);
  layout.faces = std::move(context.faces);
  return layout;
}

double Typesetter::longestWord(const protocol::Text& text, std::span<const DocumentFont> fonts,
                               WorkMeter& work, const FindAspect& /*findAspect*/) {
  admitText(text, work);
  ClusteredText clustered = state_->segmenter.segment(text, work);
  FontContext context{state_->library, fonts, work};
  Shaper shaper(text, context);
  shaper.shape(clustered);
  state_->segmenter.markLineBreaks(clustered);
  return LineBreaker(clustered, shaper, text.lineHeight).longestWord();
}

}  // namespace offstage::renderer
