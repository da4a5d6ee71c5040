#include "renderer/image/output/output_encoder.hpp"

#include <fmt/core.h>

#include <functional>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/codecs.hpp"
#include "renderer/image/output/encode.hpp"

namespace offstage::renderer {
namespace {

// A quick PNG or a JPEG, which the renderer has already charged for once.
constexpr double kQuickCodingWork = 2;

// For a pixel of a photo, beyond that.
double slowCodingWork(const protocol::Output& output) {
  const bool small = output.compression == protocol::Compression::Small;
  if (output.format == protocol::ImageFormat::Jpeg) return 0;
  if (output.format == protocol::ImageFormat::Webp) {
    return output.lossless ? (small ? 100 : 40) : (small ? 25 : 10);
  }
  if (output.colors) return 25;
  return small ? 40 : 0;
}

// How much of the first frame's work the others will repeat is not known in advance.
void chargeEncoding(WorkMeter& work, double perPixel, int64_t pixels) {
  const double units = perPixel * static_cast<double>(pixels);
  work.markUnrepeated(units);
  work.charge(units, "encoding");
}

// The settings to fall back on, from the best down. None is lossy if `lossless` was asked for.
std::vector<protocol::Output> lesserOutputs(protocol::Output output) {
  std::vector<protocol::Output> ladder;
  const bool png = output.format.value_or(protocol::ImageFormat::Png) == protocol::ImageFormat::Png;
  const bool lossy = output.format == protocol::ImageFormat::Jpeg || (!png && !output.lossless);
  if (lossy) {
    while (--output.quality >= 1) ladder.push_back(output);
    return ladder;
  }
  if (output.compression == protocol::Compression::Fast && !(png && output.colors)) {
    output.compression = protocol::Compression::Small;
    ladder.push_back(output);
  }
  if (!png || output.lossless) return ladder;
  const int tried = output.colors.value_or(protocol::kMostColors + 1);
  for (const int colors : {256, 192, 128, 96, 64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2}) {
    output.colors = colors;
    if (colors < tried) ladder.push_back(output);
  }
  return ladder;
}

// Bisects, so `encode` runs at most seven times. `file` is what `output` itself gave.
std::string fitToMaxBytes(std::string file, const protocol::Output& output,
                          const std::function<std::string(const protocol::Output&)>& encode) {
  if (!output.maxBytes || std::ssize(file) <= *output.maxBytes) return file;
  const std::vector<protocol::Output> ladder = lesserOutputs(output);
  size_t smallest = file.size();
  for (size_t best = 0, fitting = ladder.size(); best < fitting;) {
    // A palette can be larger than the lossless file, which therefore has the first try.
    const bool lossless = ladder[best].compression != output.compression && !ladder[best].colors;
    const size_t rung = lossless ? best : (best + fitting) / 2;
    std::string attempt = encode(ladder[rung]);
    smallest = std::min(smallest, attempt.size());
    if (std::ssize(attempt) <= *output.maxBytes) {
      file = std::move(attempt);
      fitting = rung;
    } else {
      best = rung + 1;
    }
  }
  if (std::ssize(file) <= *output.maxBytes) return file;
  throw Error(
      ErrorCode::LimitExceeded,
      fmt::format(
          "maxBytes is {}, but the smallest {}{} of this picture has {} bytes; "
          "allow more bytes, or ask for fewer pixels",
          *output.maxBytes,
          output.lossless && output.format != protocol::ImageFormat::Jpeg ? "lossless " : "",
          mediaTypeOf(output.format.value_or(protocol::ImageFormat::Png)), smallest),
      "/output/maxBytes");
}

}  // namespace

std::string encodeOutput(const StraightImage& image, const protocol::Output& output,
                         WorkMeter& work) {
  const int64_t pixels = image.size().area();
  work.charge(slowCodingWork(output) * static_cast<double>(pixels), "encoding");
  return fitToMaxBytes(encodeImage(image, output), output, [&](const protocol::Output& lesser) {
    chargeEncoding(work, kQuickCodingWork + slowCodingWork(lesser), pixels);
    return encodeImage(image, lesser);
  });
}

AnimatedOutput::AnimatedOutput(const protocol::Output& output, double fps, WorkMeter& work)
    : output_(output), fps_(fps), work_(work), encoder_(makeAnimationEncoder(output, fps)) {}

void AnimatedOutput::add(StraightImage frame) {
  totalPixels_ += frame.size().area();
  if (output_.maxBytes) {
    chargeEncoding(work_, kQuickCodingWork, frame.size().area());
    frames_.push_back(encodeImage(frame, {}));
  }
  encoder_->add(std::move(frame), [&](int64_t pixels) {
    encodedPixels_ += pixels;
    chargeEncoding(work_, slowCodingWork(output_), pixels);
  });
}

std::string AnimatedOutput::finish() {
  std::string file = encoder_->finish();
  encoder_.reset();
  return fitToMaxBytes(std::move(file), output_,
                       [&](const protocol::Output& lesser) { return encodeAgain(lesser); });
}

std::string AnimatedOutput::encodeAgain(const protocol::Output& output) {
  chargeEncoding(work_, kQuickCodingWork, totalPixels_);
  chargeEncoding(work_, slowCodingWork(output), encodedPixels_);
  const auto encoder = makeAnimationEncoder(output, fps_);
  for (const std::string& frame : frames_) encoder->add(decodePng(frame, 1));
  return encoder->finish();
}

}  // namespace offstage::renderer
