#include "renderer/image/output/output_encoder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer/image/output/encode.hpp"

namespace offstage::renderer {
namespace {

// The renderer has charged the rest of the first attempt.
double extraEncodingWork(const protocol::Output& output) {
  return encoderFor(output)->extraWorkPerPixel(output);
}

// Left out of the forecast for later frames, which may change far fewer pixels.
void chargeEncoding(WorkMeter& work, double perPixel, int64_t pixels) {
  const double units = perPixel * static_cast<double>(pixels);
  work.markUnrepeated(units);
  work.charge(units, "encoding");
}

}  // namespace

std::string encodeOutput(const StraightImage& image, const protocol::Output& output,
                         WorkMeter& work) {
  const int64_t pixels = image.size().area();
  work.charge(extraEncodingWork(output) * static_cast<double>(pixels), "encoding");
  if (!output.maxBytes) return encodeImage(image, output);
  const SizeSearch search(output, pixels);
  search.checkPicture(image);
  return search.run(
      [&](const protocol::Output& setting, size_t mostBytes) {
        return encoderFor(setting)->encodeWithin(image, setting, mostBytes);
      },
      [&](const protocol::Output& smaller) {
        chargeEncoding(work, encodingWorkPerPixel(smaller), pixels);
      });
}

std::string encodeOutput(BandSource& bands, const protocol::Output& output, WorkMeter& work) {
  if (output.maxBytes) return encodeOutput(joinBands(bands), output, work);
  work.charge(extraEncodingWork(output) * static_cast<double>(bands.size().area()), "encoding");
  return encoderFor(output)->encodeBands(bands, output);
}

AnimatedOutput::AnimatedOutput(const protocol::Output& output, const protocol::Frames& frames,
                               WorkMeter& work)
    : output_(output),
      frames_(frames.count),
      work_(work),
      encoder_(makeAnimationEncoder(output, frames)) {}

void AnimatedOutput::add(BandSource& frame) {
  if (output_.maxBytes && !search_) {
    search_.emplace(output_, frame.size().area() * frames_).checkPicture(joinBands(frame));
  }
  encoder_->add(frame, [&](int64_t pixels) {
    encodedPixels_ += pixels;
    chargeEncoding(work_, search_ ? encodingWorkPerPixel(output_) : extraEncodingWork(output_),
                   pixels);
  });
  ++added_;
  if (search_ && search_->isSlow()) checkFramesSoFar(*search_);
}

// Not charged: the checks grow apart, so together they cost no more than a few attempts.
void AnimatedOutput::checkFramesSoFar(const SizeSearch& search) {
  const size_t toCome = std::max(frames_ - added_, 0) * encoder_->leastBytesOfFrame();
  if (added_ < nextCheck_ ||
      std::cmp_less_equal(encoder_->bytesSoFar() + toCome, output_.maxBytes.value_or(0))) {
    return;
  }
  const double room = search.checkFrames(attempt(), toCome);
  // The next check comes just after the frames should have filled `maxBytes`, but soon enough to
  // notice if they start to grow faster.
  const double next = std::ceil(added_ * std::clamp(1.1 * room, 1.5, 8.0));
  nextCheck_ = next < 0.75 * frames_ ? static_cast<int>(next) : frames_ + 1;
}

EncodingAttempt AnimatedOutput::attempt() const {
  return [this](const protocol::Output& setting, size_t mostBytes) {
    return encoder_->fileWith(setting, mostBytes);
  };
}

std::string AnimatedOutput::finish() {
  if (!search_) return encoder_->finish();
  return search_->run(attempt(), [&](const protocol::Output& smaller) {
    chargeEncoding(work_, encodingWorkPerPixel(smaller), encodedPixels_);
  });
}

}  // namespace offstage::renderer
