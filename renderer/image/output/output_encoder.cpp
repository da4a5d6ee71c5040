#include "renderer/image/output/output_encoder.hpp"

#include <fmt/core.h>

#include <functional>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/output/encode.hpp"

namespace offstage::renderer {
namespace {

// For a pixel of a fast PNG or a JPEG. The renderer has charged for the first attempt.
constexpr double kBaseEncodingWork = 2;

double extraEncodingWork(const protocol::Output& output) {
  return encoderFor(output)->extraWorkPerPixel(output);
}

// Left out of the forecast for later frames, which may change far fewer pixels.
void chargeEncoding(WorkMeter& work, double perPixel, int64_t pixels) {
  const double units = perPixel * static_cast<double>(pixels);
  work.markUnrepeated(units);
  work.charge(units, "encoding");
}

// Bisects, so `encode` runs at most seven times. `file` is what `output` itself gave.
std::string fitToMaxBytes(std::string file, const protocol::Output& output,
                          const std::function<std::string(const protocol::Output&)>& encode) {
  if (!output.maxBytes || std::ssize(file) <= *output.maxBytes) return file;
  const std::vector<protocol::Output> settings = encoderFor(output)->smallerSettings(output);
  size_t smallest = file.size();
  for (size_t best = 0, fitting = settings.size(); best < fitting;) {
    // A palette can be larger than the lossless file, which therefore has the first try.
    const bool lossless =
        settings[best].compression != output.compression && !settings[best].colors;
    const size_t tried = lossless ? best : (best + fitting) / 2;
    std::string attempt = encode(settings[tried]);
    smallest = std::min(smallest, attempt.size());
    if (std::ssize(attempt) <= *output.maxBytes) {
      file = std::move(attempt);
      fitting = tried;
    } else {
      best = tried + 1;
    }
  }
  if (std::ssize(file) <= *output.maxBytes) return file;
  const protocol::OutputFormat& format = protocol::describe(output.formatOrDefault());
  throw Error(
      ErrorCode::LimitExceeded,
      fmt::format("maxBytes is {}, but the smallest {}{} of this picture has {} bytes; "
                  "allow more bytes, or ask for fewer pixels",
                  *output.maxBytes, output.lossless && format.canBeLossless ? "lossless " : "",
                  format.mediaType, smallest),
      "/output/maxBytes");
}

}  // namespace

std::string encodeOutput(const StraightImage& image, const protocol::Output& output,
                         WorkMeter& work) {
  const int64_t pixels = image.size().area();
  work.charge(extraEncodingWork(output) * static_cast<double>(pixels), "encoding");
  return fitToMaxBytes(encodeImage(image, output), output, [&](const protocol::Output& smaller) {
    chargeEncoding(work, kBaseEncodingWork + extraEncodingWork(smaller), pixels);
    return encodeImage(image, smaller);
  });
}

AnimatedOutput::AnimatedOutput(const protocol::Output& output, double fps, WorkMeter& work)
    : output_(output), fps_(fps), work_(work), encoder_(makeAnimationEncoder(output, fps)) {}

void AnimatedOutput::add(StraightImage frame) {
  totalPixels_ += frame.size().area();
  if (output_.maxBytes) {
    chargeEncoding(work_, kBaseEncodingWork, frame.size().area());
    frames_.push_back(encodeImage(frame, {}));
  }
  encoder_->add(std::move(frame), [&](int64_t pixels) {
    encodedPixels_ += pixels;
    chargeEncoding(work_, extraEncodingWork(output_), pixels);
  });
}

std::string AnimatedOutput::finish() {
  std::string file = encoder_->finish();
  encoder_.reset();
  return fitToMaxBytes(std::move(file), output_,
                       [&](const protocol::Output& smaller) { return encodeAgain(smaller); });
}

std::string AnimatedOutput::encodeAgain(const protocol::Output& output) {
  chargeEncoding(work_, kBaseEncodingWork, totalPixels_);
  chargeEncoding(work_, extraEncodingWork(output), encodedPixels_);
  const auto encoder = makeAnimationEncoder(output, fps_);
  for (const std::string& frame : frames_) encoder->add(decodePng(frame, 1));
  return encoder->finish();
}

}  // namespace offstage::renderer
