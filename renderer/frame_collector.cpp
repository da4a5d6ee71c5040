#include "renderer/frame_collector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "renderer/image/output/width_set.hpp"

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

}  // namespace

bool joinsFrames(const protocol::Document& document, const RenderOptions& options) {
  return document.frames.value_or(protocol::Frames{}).count > 1 &&
         (splitsWidths(document, options) || !options.separateFrames);
}

FrameCollector::FrameCollector(const protocol::Document& document, const RenderOptions& options,
                               WorkMeter& work, double parseMs)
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

void FrameCollector::add(double time, FrameReport& frame, BandSource& bands) {
  addWarnings(std::move(frame.warnings));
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

void FrameCollector::addWarnings(std::vector<Warning> warnings) {
  std::ranges::move(newWarnings_.among(std::move(warnings)), std::back_inserter(result_.warnings));
}

RenderResult FrameCollector::finish() {
  for (size_t i = 0; i < animations_.size(); ++i) {
    if (animations_[i]) file(i) = animations_[i]->finish();
  }
  return std::move(result_);
}

std::string FrameCollector::encode(BandSource& bands) {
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

void FrameCollector::addToFile(size_t index, BandSource& bands) {
  if (animations_[index]) return animations_[index]->add(bands);
  file(index) = encodeOutput(bands, document_.output, work_);
}

std::string& FrameCollector::file(size_t index) {
  return result_.widths.empty() ? result_.image : result_.widths[index].image;
}

}  // namespace offstage::renderer
