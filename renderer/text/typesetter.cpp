#include "renderer/text/typesetter.hpp"

#include <fmt/core.h>

#include <limits>

#include "renderer/text/fonts/font_library.hpp"
#include "renderer/text/lines/placement.hpp"
#include "renderer/text/lines/segmenter.hpp"
#include "renderer/text/lines/text_warnings.hpp"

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

// A text as far as it is known without a width.
struct ShapedText {
  ShapedText(const protocol::Text& text, Segmenter& segmenter, FontContext context,
             const FindAspect& findAspect)
      : clustered(segmenter.segment(text, context.work)),
        fonts(std::move(context)),
        shaper(text, fonts) {
    shaper.shape(clustered);
    boxes = measureInlineBoxes(text, shaper, findAspect, clustered);
  }

  ClusteredText clustered;
  FontContext fonts;
  Shaper shaper;
  InlineBoxes boxes;
};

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
                              WorkMeter& work, const FindAspect& findAspect) {
  admitText(text, work);
  ShapedText shaped(text, state_->segmenter, {state_->library, fonts, work}, findAspect);
  const ClusteredText& clustered = shaped.clustered;

  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  const Size room{width.resolve(kUnbounded), height.resolve(kUnbounded)};
  if (text.wrap != protocol::TextWrap::Off &&
      (shaped.boxes.padded || mayWrap(clustered, room.width))) {
    state_->segmenter.markLineBreaks(shaped.clustered, text.wordBreak);
  }
  const LineBreaker breaker(text, clustered, shaped.shaper, shaped.boxes);
  const TextBlock block = fitLines(breaker, text, room, work);

  TextLayout layout{.size = {width.resolve(block.size.width), height.resolve(block.size.height)}};
  layout.firstLineHeight = block.lines.front().height() * block.scale;
  placeLines(text, breaker, block, layout, work);
  warnOfUnknownFamilies(shaped.fonts.unknownFamilies, layout);
  warnOfMissingGlyphs(clustered, block, layout);
  warnOfSvgGlyphs(clustered, block, layout);
  warnOfOverflow(text, block, layout);
  layout.faces = std::move(shaped.fonts.faces);
  return layout;
}

double Typesetter::longestWord(const protocol::Text& text, std::span<const DocumentFont> fonts,
                               WorkMeter& work, const FindAspect& findAspect) {
  const bool wraps = text.wrap != protocol::TextWrap::Off;
  if (!wraps && text.overflow != protocol::TextOverflow::Visible) return 0;
  admitText(text, work);
  ShapedText shaped(text, state_->segmenter, {state_->library, fonts, work}, findAspect);
  if (wraps) state_->segmenter.markLineBreaks(shaped.clustered, text.wordBreak);
  return LineBreaker(text, shaped.clustered, shaped.shaper, shaped.boxes).longestWord();
}

}  // namespace offstage::renderer
