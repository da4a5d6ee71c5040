#include "renderer/engine.hpp"

#include <fmt/core.h>

#include <memory>
#include <set>
#include <utility>

#include "protocol/base/blame.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "renderer/support/stopwatch.hpp"
#include "renderer/timed_stages.hpp"

namespace offstage::renderer {
namespace {

protocol::Output withFormat(protocol::Output output, std::optional<protocol::ImageFormat> wanted) {
  if (output.format && wanted && output.format != wanted) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the document asks for {}, but the output file's extension means {}",
                            protocol::mediaTypeOf(*output.format), protocol::mediaTypeOf(*wanted)),
                "/output/format");
  }
  if (wanted) output.format = wanted;
  output.format = output.formatOrDefault();
  return output;
}

// Null if frames are to be encoded one by one.
std::unique_ptr<AnimatedOutput> animationFor(const protocol::Document& document,
                                             const RenderOptions& options, WorkMeter& work) {
  const protocol::Frames frames = document.frames.value_or(protocol::Frames{});
  if (options.separateFrames || frames.count == 1) return nullptr;
  if (protocol::describe(*document.output.format).animates) {
    return std::make_unique<AnimatedOutput>(document.output, frames, work);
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
        animation_(animationFor(document, options, work)),
        parseMs_(parseMs),
        result_{.format = *document.output.format} {
    if (document.frames) result_.frameCount = document.frames->count;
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

  RenderResult finish() {
    if (animation_) result_.image = animation_->finish();
    return std::move(result_);
  }

 private:
  // Returns the file of a separate frame.
  std::string encode(BandSource& bands) {
    if (options_.separateFrames) return encodeOutput(bands, document_.output, work_);
    if (animation_) {
      animation_->add(bands);
    } else {
      result_.image = encodeOutput(bands, document_.output, work_);
    }
    return {};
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

  const protocol::Document& document_;
  const RenderOptions& options_;
  WorkMeter& work_;
  std::unique_ptr<AnimatedOutput> animation_;
  double parseMs_;  // Counted in the first frame.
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
  document.output = withFormat(document.output, options.format);
  WorkMeter work(limits_.maxWork, limits_.maxTotalWork, terms_.quickWork);
  const double parseMs = watch.lap();

  FrameCollector collector(document, options, work, parseMs);
  assets.expect(source.expanded());
  AssetLoader loader(assets);
  renderBands(source, loader, {&work, options.trace},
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
  renderBands(source, loader, options, [&](double time, FrameReport& report, BandSource& bands) {
    return sink(time, joinFrame(report, bands));
  });
}

void Engine::renderBands(const protocol::DocumentSource& source, AssetLoader& loader,
                         const FrameOptions& options, const BandSink& sink) {
  WorkMeter ownWork(limits_.maxWork, limits_.maxTotalWork, terms_.quickWork);
  const RenderContext context{loader, options.work ? *options.work : ownWork, options.trace};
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
