#include "server/context/render.hpp"

#include <fmt/core.h>

#include <memory>
#include <set>
#include <utility>

#include "renderer/image/output/encode.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "renderer/support/stopwatch.hpp"
#include "server/context/rendering.hpp"

namespace offstage::server {
namespace {

protocol::Output settleOutput(protocol::Output output,
                              std::optional<protocol::ImageFormat> wanted) {
  if (output.format && wanted && output.format != wanted) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the document asks for {}, but the output file's extension means {}",
                            renderer::mediaTypeOf(*output.format), renderer::mediaTypeOf(*wanted)),
                "/output/format");
  }
  if (!output.format) output.format = wanted.value_or(protocol::ImageFormat::Png);
  return output;
}

// Null if frames are to be encoded one by one.
std::unique_ptr<renderer::AnimatedOutput> animationFor(const protocol::Document& document,
                                                       const RenderOptions& options,
                                                       renderer::WorkMeter& work) {
  const protocol::Frames frames = document.frames.value_or(protocol::Frames{});
  if (options.separateFrames || frames.count == 1) return nullptr;
  if (document.output.format != protocol::ImageFormat::Jpeg) {
    return std::make_unique<renderer::AnimatedOutput>(document.output, frames.fps, work);
  }
  throw Error(
      ErrorCode::InvalidValue,
      fmt::format("{} cannot hold {} frames; use png or webp, which can be animated, or ask for "
                  "separate frames: response=zip, response=json, -o FOLDER/ or "
                  "-o frame-%04d{}",
                  renderer::mediaTypeOf(*document.output.format), frames.count,
                  renderer::extensionOf(*document.output.format)),
      "/frames/count");
}

// Encodes frames as they arrive, and gathers what is said about them.
class FrameCollector {
 public:
  FrameCollector(const protocol::Document& document, const RenderOptions& options,
                 renderer::WorkMeter& work, double parseMs)
      : document_(document),
        options_(options),
        work_(work),
        animation_(animationFor(document, options, work)),
        parseMs_(parseMs),
        result_{.format = *document.output.format} {
    if (document.frames) result_.frameCount = document.frames->count;
  }

  void add(double time, renderer::RenderedFrame frame) {
    addNewWarnings(std::move(frame.warnings));
    if (result_.frames.empty()) result_.size = frame.image.size();

    StageTimes& ms = frame.stats.ms;
    const double parseMs = std::exchange(parseMs_, 0);
    const double renderMs = watch_.lap();
    std::string image = encode(std::move(frame.image));
    ms.parse += parseMs;
    ms.encode = watch_.lap();
    ms.total = parseMs + renderMs + ms.encode;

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
  std::string encode(renderer::StraightImage image) {
    if (options_.separateFrames) return renderer::encodeOutput(image, document_.output, work_);
    if (animation_) {
      animation_->add(std::move(image));
    } else {
      result_.image = renderer::encodeOutput(image, document_.output, work_);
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
  renderer::WorkMeter& work_;
  std::unique_ptr<renderer::AnimatedOutput> animation_;
  double parseMs_;  // Counted in the first frame.
  RenderResult result_;
  std::set<std::pair<WarningCode, std::string>> warned_;
  renderer::Stopwatch watch_;
};

}  // namespace

std::string frameSuffix(size_t index, protocol::ImageFormat format) {
  return fmt::format("-{:04}{}", index, renderer::extensionOf(format));
}

RenderResult renderText(WorkerContext& context, std::string_view text,
                        renderer::AssetSource& assets, const RenderOptions& options) {
  renderer::Stopwatch watch;
  ParsedDocument parsed(text, options.params, context.limits);
  protocol::Document& document = parsed.document;
  document.output = settleOutput(document.output, options.format);

  renderer::WorkMeter work(context.limits.maxWork);
  const double parseMs = watch.lap();
  FrameCollector collector(document, options, work, parseMs);
  renderEachFrame(
      context, document, assets, work, options.trace,
      [&](double time, renderer::RenderedFrame frame) { collector.add(time, std::move(frame)); });
  RenderResult result = collector.finish();
  context.timeSpent.parse += parseMs;
  for (const EncodedFrame& frame : result.frames) context.timeSpent.encode += frame.stats.ms.encode;
  return result;
}

}  // namespace offstage::server
