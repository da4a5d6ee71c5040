#include "server/jobs/render.hpp"

#include <fmt/core.h>

#include "protocol/document.hpp"
#include "protocol/json.hpp"
#include "renderer/image/encode.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage {
namespace {

Output settleOutput(Output output, std::optional<ImageFormat> wanted) {
  if (output.format && wanted && output.format != wanted) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the document asks for {}, but the output file's extension means {}",
                            mediaTypeOf(*output.format), mediaTypeOf(*wanted)),
                "/output/format");
  }
  if (!output.format) output.format = wanted.value_or(ImageFormat::Png);
  return output;
}

void refuseWarnings(const std::vector<Warning>& warnings) {
  if (warnings.empty()) return;
  const Warning& first = warnings.front();
  throw Error(ErrorCode::StrictWarning, fmt::format("{}: {}", nameOf(first.code), first.detail),
              first.pointer);
}

// Renders and encodes one frame, and appends it to `result`.
void addFrame(RenderResult& result, Renderer& renderer, const Document& document,
              const RenderContext& context) {
  Stopwatch watch;
  RenderedFrame frame = renderer.render(document, context);
  if (document.strict) refuseWarnings(frame.warnings);
  const double renderMs = watch.lap();
  std::string image = encodeImage(frame.image, document.output);
  frame.stats.ms.encode = watch.lap();
  frame.stats.ms.total = renderMs + frame.stats.ms.encode;

  result.size = frame.image.size();
  result.warnings.insert(result.warnings.end(), frame.warnings.begin(), frame.warnings.end());
  result.frames.push_back(
      {.image = std::move(image), .stats = frame.stats, .trace = std::move(frame.trace)});
}

}  // namespace

RenderResult renderText(Studio& studio, std::string_view text, AssetSource& assets,
                        const RenderOptions& options) {
  Stopwatch watch;
  const JsonTree tree(text, studio.limits);
  Document document = readDocument(tree.root(), studio.limits);
  document.output = settleOutput(document.output, options.format);
  const double parseMs = watch.lap();

  AssetLoader loader(assets);
  WorkMeter work(studio.limits.maxWork);
  RenderResult result{.format = *document.output.format};
  addFrame(result, studio.renderer, document, {loader, work, options.trace});

  StageTimes& first = result.frames.front().stats.ms;
  first.parse = parseMs;
  first.total += parseMs;
  return result;
}

}  // namespace offstage
