#include "renderer/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "protocol/base/blame.hpp"
#include "renderer/frame_collector.hpp"
#include "renderer/image/output/format_choice.hpp"
#include "renderer/scene/source_frames.hpp"
#include "renderer/support/stopwatch.hpp"
#include "renderer/timed_stages.hpp"

namespace offstage::renderer {
namespace {

bool takesFramesFromSource(const protocol::Document& document) {
  return document.frames && document.frames->fromSource;
}

// Whoever asks for a JPEG of any upload cannot know which are animated, so that is no error.
std::vector<Warning> dropFramesThatCannotBeHeld(protocol::Document& document,
                                                const RenderOptions& options) {
  const protocol::OutputFormat& format = protocol::describe(document.output.formatOrDefault());
  if (!takesFramesFromSource(document) || !joinsFrames(document, options) || format.animates) {
    return {};
  }
  document.frames.reset();
  return {{WarningCode::UnsupportedFeature,
           fmt::format("{} holds only the first frame of the source; {} can be animated",
                       format.mediaType, protocol::animatedFormatNames()),
           "/frames"}};
}

std::optional<int> largestWidth(const protocol::Output& output) {
  return output.widths.empty() ? std::nullopt : std::optional(std::ranges::max(output.widths));
}

void failOnWarning(const std::vector<Warning>& warnings) {
  if (warnings.empty()) return;
  const Warning& first = warnings.front();
  throw Error(ErrorCode::StrictWarning, fmt::format("{}: {}", nameOf(first.code), first.detail),
              first.pointer);
}

// Leaves the renderer's loop over frames early.
struct EnoughFrames {};

}  // namespace

RenderResult Engine::render(std::string_view text, AssetSource& assets,
                            const RenderOptions& options) {
  Stopwatch watch;
  protocol::DocumentSource source(text, options.params, limits_);
  protocol::Document& document = source.document();
  const double parseMs = watch.lap();
  assets.expect(source.expanded());
  AssetLoader loader(assets);
  if (takesFramesFromSource(document)) document.frames = framesOfSource(document, loader, limits_);
  document.output.format = chooseFormat(
      document.output, {options.format, options.accepted, joinsFrames(document, options),
                        takesFramesFromSource(document)});
  const std::vector<Warning> warnings = dropFramesThatCannotBeHeld(document, options);
  if (document.strict) failOnWarning(warnings);
  WorkMeter work(limits_.maxWork, limits_.maxTotalWork, terms_.quickWork);

  FrameCollector collector(document, options, work, parseMs);
  collector.addWarnings(warnings);
  renderBands(source, loader, {&work, options.trace, largestWidth(document.output)},
              [&](double time, FrameReport& report, BandSource& bands) {
                collector.add(time, report, bands);
                return true;
              });
  return collector.finish();
}

void Engine::renderFrames(const protocol::DocumentSource& source, AssetSource& assets,
                          const FrameOptions& options, const FrameSink& sink) {
  assets.expect(source.expanded());
  AssetLoader loader(assets);
  std::optional<protocol::DocumentSource> timed;
  if (takesFramesFromSource(source.document())) {
    timed.emplace(source.withFrames(framesOfSource(source.document(), loader, limits_)));
  }
  renderBands(timed ? *timed : source, loader, options,
              [&](double time, FrameReport& report, BandSource& bands) {
                return sink(time, joinFrame(report, bands));
              });
}

double Engine::clipDuration(std::string_view src, const protocol::ClipName& clip,
                            AssetSource& assets) {
  AssetLoader loader(assets);
  WorkMeter work(limits_.maxWork, limits_.maxTotalWork, terms_.quickWork);
  return renderer_.clipDuration(src, clip, {loader, work});
}

void Engine::renderBands(const protocol::DocumentSource& source, AssetLoader& loader,
                         const FrameOptions& options, const BandSink& sink) {
  WorkMeter ownWork(limits_.maxWork, limits_.maxTotalWork, terms_.quickWork);
  const RenderContext context{loader, options.work ? *options.work : ownWork, options.trace,
                              options.width, options.footprints};
  size_t finished = 0;
  const auto take = [&](double time, FrameReport& report, BandSource& bands) {
    if (source.document().strict) failOnWarning(report.warnings);
    report.stats.ms.assets += terms_.waitedMs;
    report.stats.ms.total += std::exchange(terms_.waitedMs, 0);
    const bool wantsMore = sink(time, report, bands);
    addStageTimes(timeSpent_, report.stats.ms);
    if (!wantsMore) throw EnoughFrames();
    ++finished;
  };
  const auto nameFrame = [&](Error& error) {
    if (finished > 0) error.detail += fmt::format(" (in frame {})", finished);
  };
  try {
    amendErrors([&] { renderer_.renderBands(source, context, take); }, nameFrame);
  } catch (const EnoughFrames&) {
    return;
  }
}

}  // namespace offstage::renderer
