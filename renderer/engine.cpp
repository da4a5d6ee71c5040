#include "renderer/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "protocol/base/blame.hpp"
#include "renderer/image/output/format_choice.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "renderer/image/output/width_set.hpp"
#include "renderer/scene/source_frames.hpp"
#include "renderer/support/stopwatch.hpp"
#include "renderer/timed_stages.hpp"

namespace offstage::renderer {
namespace {

// Whether each of the output's widths gets a file of its own, which holds all its frames.
bool splitsWidths(const protocol::Document& document, const RenderOptions& options) {
  const std::vector<int>& widths = document.output.widths;
  if (options.separateWidths || widths.size() < 2) return options.separateWidths && !widths.empty();
  Error error = errorWithAdvice(
      ErrorCode::InvalidValue, Advice::SeparateWidths,
      fmt::format("{} widths need a file each; give one, or ask for all: <advice>", widths.size()));
  error.pointer = "/output/widths";
  throw error;
}

bool joinsFrames(const protocol::Document& document, const RenderOptions& options) {
  return document.frames.value_or(protocol::Frames{}).count > 1 &&
         (splitsWidths(document, options) || !options.separateFrames);
}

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

// Null if frames are to be encoded one by one.
std::unique_ptr<AnimatedOutput> animationFor(const protocol::Document& document,
                                             const RenderOptions& options, WorkMeter& work) {
  const protocol::Frames frames = document.frames.value_or(protocol::Frames{});
  if (!joinsFrames(document, options)) return nullptr;
  if (protocol::describe(*document.output.format).animates) {
    return std::make_unique<AnimatedOutput>(document.output, frames, work);
  }
  if (splitsWidths(document, options)) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("each width's file holds all {} frames, which {} cannot; use {}",
                            frames.count, protocol::mediaTypeOf(*document.output.format),
                            protocol::animatedFormatNames()),
                "/output/widths");
  }
  Error error = errorWithAdvice(
      ErrorCode::InvalidValue, Advice::SeparateFrames,
      fmt::format("{} cannot hold {} frames; use {}, which can be animated, or ask for "
                  "separate frames: <advice>{}",
                  protocol::mediaTypeOf(*document.output.format), frames.count,
                  protocol::animatedFormatNames(), protocol::extensionOf(*document.output.format)));
  error.pointer = "/frames/count";
  throw error;
}

// Encodes frames as they arrive, and gathers their stats and warnings.
class FrameCollector {
 public:
  FrameCollector(const protocol::Document& document, const RenderOptions& options, WorkMeter& work,
                 double parseMs)
      : document_(document),
        options_(options),
        work_(work),
        parseMs_(parseMs),
        result_{.format = *document.output.format} {
    if (document.frames) result_.frameCount = document.frames->count;
    result_.formatWasChosen = !document.output.formatsByPreference.empty();
    if (splitsWidths(document, options)) {
      for (const int width : document.output.widths) result_.widths.push_back({width});
    }
    animations_.resize(std::max<size_t>(result_.widths.size(), 1));
    for (auto& animation : animations_) animation = animationFor(document, options, work);
  }

  void add(double time, FrameReport& frame, BandSource& bands) {
    addNewWarnings(std::move(frame.warnings));
    if (result_.frames.empty()) result_.size = bands.size();

    StageTimes& ms = frame.stats.ms;
    const double parseMs = std::exchange(parseMs_, 0);
    const double renderMs = watch_.lap();
    const double drawnMs = ms.draw + ms.readback;
    std::string image = encode(bands);
    const double restMs = watch_.lap();
    ms.parse += parseMs;
    // Bands are drawn and read as the encoder asks for them.
    ms.encode = std::max(0.0, restMs - (ms.draw + ms.readback - drawnMs));
    ms.total += parseMs + renderMs + restMs;

    result_.frames.push_back({time, std::move(image), frame.stats, std::move(frame.trace)});
    if (options_.afterFrame) options_.afterFrame(result_);
    watch_.lap();
  }

  // A detail may quote an animated value, so a repeat is known by its code and place alone.
  void addNewWarnings(std::vector<Warning> warnings) {
    std::erase_if(warnings, [&](const Warning& warning) {
      return warned_.contains({warning.code, warning.pointer});
    });
    for (Warning& warning : warnings) {
      warned_.emplace(warning.code, warning.pointer);
      result_.warnings.push_back(std::move(warning));
    }
  }

  RenderResult finish() {
    for (size_t i = 0; i < animations_.size(); ++i) {
      if (animations_[i]) file(i) = animations_[i]->finish();
    }
    return std::move(result_);
  }

 private:
  // Returns the file of a separate frame.
  std::string encode(BandSource& bands) {
    if (!result_.widths.empty()) {
      forEachWidth(bands, document_.output.widths, work_, [&](size_t i, BandSource& resized) {
        result_.widths[i].size = resized.size();
        addToFile(i, resized);
      });
    } else if (options_.separateFrames) {
      return encodeOutput(bands, document_.output, work_);
    } else {
      addToFile(0, bands);
    }
    return {};
  }

  void addToFile(size_t index, BandSource& bands) {
    if (animations_[index]) return animations_[index]->add(bands);
    file(index) = encodeOutput(bands, document_.output, work_);
  }

  std::string& file(size_t index) {
    return result_.widths.empty() ? result_.image : result_.widths[index].image;
  }

  const protocol::Document& document_;
  const RenderOptions& options_;
  WorkMeter& work_;
  std::vector<std::unique_ptr<AnimatedOutput>> animations_;  // One for each file; null for a still.
  double parseMs_;                                           // Counted in the first frame.
  RenderResult result_;
  std::set<std::pair<WarningCode, std::string>> warned_;
  Stopwatch watch_;
};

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
  collector.addNewWarnings(warnings);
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
