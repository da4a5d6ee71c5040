#include <avif/avif.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/encoder.hpp"
#include "renderer/image/codecs/heif/boxes.hpp"
#include "renderer/image/codecs/streamed_animation.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/support/shared_library.hpp"

namespace offstage::renderer {
namespace {

struct Libavif {
  Libavif() {
    // Its structs differ between these, so only the one that matches the header will do.
    const auto library = AVIF_VERSION_MAJOR >= 1 ? SharedLibrary("libavif.so.16", "libavif16")
                                                 : SharedLibrary("libavif.so.15", "libavif15");
    library.find(createImage, "avifImageCreate");
    library.find(destroyImage, "avifImageDestroy");
    library.find(setRgbDefaults, "avifRGBImageSetDefaults");
    library.find(rgbToYuv, "avifImageRGBToYUV");
    library.find(createEncoder, "avifEncoderCreate");
    library.find(destroyEncoder, "avifEncoderDestroy");
    library.find(addImage, "avifEncoderAddImage");
    library.find(finish, "avifEncoderFinish");
    library.find(freeData, "avifRWDataFree");
    library.find(describe, "avifResultToString");
  }

  decltype(&avifImageCreate) createImage;
  decltype(&avifImageDestroy) destroyImage;
  decltype(&avifRGBImageSetDefaults) setRgbDefaults;
  decltype(&avifImageRGBToYUV) rgbToYuv;
  decltype(&avifEncoderCreate) createEncoder;
  decltype(&avifEncoderDestroy) destroyEncoder;
  decltype(&avifEncoderAddImage) addImage;
  decltype(&avifEncoderFinish) finish;
  decltype(&avifRWDataFree) freeData;
  decltype(&avifResultToString) describe;
};

const Libavif& libavif() {
  static const Libavif kCalls;
  return kCalls;
}

// From 63, the coarsest, to 0. A photo then looks about as it does in a WebP of that quality.
int avifQuantizerOf(int quality) {
  constexpr std::pair<int, int> kSteps[] = {{1, 63},  {10, 47}, {50, 35},
                                            {80, 25}, {90, 15}, {100, 3}};
  const auto* above = std::ranges::find_if(std::next(kSteps), std::end(kSteps),
                                           [&](const auto& step) { return step.first >= quality; });
  const auto* below = std::prev(above);
  const double part = 1.0 * (quality - below->first) / (above->first - below->first);
  return static_cast<int>(std::lround(std::lerp(below->second, above->second, part)));
}

// libavif writes the clock into the headers of an animation and its tracks, so that no two files
// would have the same bytes. `boxes` lie in `file`.
void clearAvifTimes(std::string& file, std::string_view boxes) {
  for (const auto& [type, data] : boxesIn(boxes)) {
    if (type == "moov" || type == "trak" || type == "mdia") clearAvifTimes(file, data);
    if (type != "mvhd" && type != "tkhd" && type != "mdhd") continue;
    BoxFields fields(data);
    // When it was made, and when it was changed.
    const std::string_view times = fields.bytes(fields.versionWithoutFlags() == 0 ? 8 : 16);
    std::fill_n(file.begin() + (times.data() - file.data()), times.size(), '\0');
  }
}

class AvifStream final : public FrameStream {
 public:
  // Without `frames`, it takes one picture.
  AvifStream(const protocol::Output& output, std::optional<protocol::Frames> frames)
      : output_(output),
        frames_(std::move(frames)),
        encoder_(libavif().createEncoder(), libavif().destroyEncoder) {
    if (!encoder_) throw std::bad_alloc();
    const bool small = output.compression == protocol::Compression::Small;
    encoder_->codecChoice = AVIF_CODEC_CHOICE_AOM;
    // From 7 up, an animation gets the real-time encoder, which crashes on alpha in libaom 3.6.
    encoder_->speed = small || frames_ ? 6 : 7;
    encoder_->timescale = kTicksInSecond;
    const int quantizer = output.lossless ? 0 : avifQuantizerOf(output.quality);
#if AVIF_VERSION_MAJOR >= 1
    encoder_->quality = 100 - (quantizer * 100 + 31) / 63;
    encoder_->qualityAlpha = AVIF_QUALITY_LOSSLESS;
    if (frames_ && frames_->plays > 0) encoder_->repetitionCount = frames_->plays - 1;
#else
    encoder_->minQuantizer = encoder_->maxQuantizer = quantizer;
    encoder_->minQuantizerAlpha = encoder_->maxQuantizerAlpha = AVIF_QUANTIZER_LOSSLESS;
#endif
  }

  void add(const StraightImage& frame) override {
    // Colour at full resolution is worth its bytes, but phones play only half in hardware.
    const bool wholeColor = !frames_ || output_.lossless || output_.quality >= 90;
    const std::unique_ptr<avifImage, void (*)(avifImage*)> image(
        libavif().createImage(frame.width, frame.height, 8,
                              wholeColor ? AVIF_PIXEL_FORMAT_YUV444 : AVIF_PIXEL_FORMAT_YUV420),
        libavif().destroyImage);
    if (!image) throw std::bad_alloc();
    image->colorPrimaries = AVIF_COLOR_PRIMARIES_BT709;
    image->transferCharacteristics = AVIF_TRANSFER_CHARACTERISTICS_SRGB;
    image->matrixCoefficients =
        output_.lossless ? AVIF_MATRIX_COEFFICIENTS_IDENTITY : AVIF_MATRIX_COEFFICIENTS_BT601;
    avifRGBImage rgb;
    libavif().setRgbDefaults(&rgb, image.get());
    rgb.pixels = const_cast<uint8_t*>(frame.row(0));
    rgb.rowBytes = static_cast<uint32_t>(frame.stride());
    // An animation has alpha from its first frame or not at all, and a later one may need it.
    rgb.ignoreAlpha = !frames_ && isOpaque(frame) ? AVIF_TRUE : AVIF_FALSE;
    check(libavif().rgbToYuv(image.get(), &rgb));
    const int64_t ticks =
        frames_ ? ticksBefore(*frames_, added_ + 1) - ticksBefore(*frames_, added_) : 1;
    check(libavif().addImage(encoder_.get(), image.get(), ticks,
                             frames_ ? AVIF_ADD_IMAGE_FLAG_NONE : AVIF_ADD_IMAGE_FLAG_SINGLE));
    ++added_;
  }

  std::string finish() override {
    avifRWData data{};
    const std::unique_ptr<avifRWData, void (*)(avifRWData*)> owner(&data, libavif().freeData);
    check(libavif().finish(encoder_.get(), &data));
    std::string file(reinterpret_cast<const char*>(data.data), data.size);
    clearAvifTimes(file, file);
    return file;
  }

 private:
  // Whole for the common rates, and for hundredths and thousandths of a second.
  static constexpr int kTicksInSecond = 30'000;

  static int64_t ticksBefore(const protocol::Frames& frames, int frame) {
    return std::llround(frames.startOf(frame) * kTicksInSecond);
  }

  static void check(avifResult result) {
    if (result == AVIF_RESULT_OK) return;
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("no AVIF can be made of this picture (libavif: {}); use {}",
                            libavif().describe(result),
                            protocol::formatNamesOtherThan(protocol::ImageFormat::Avif)),
                "/output");
  }

  protocol::Output output_;
  std::optional<protocol::Frames> frames_;
  std::unique_ptr<avifEncoder, void (*)(avifEncoder*)> encoder_;
  int added_ = 0;
};

class AvifEncoder final : public Encoder {
 public:
  std::string encode(const StraightImage& image, const protocol::Output& output) const override {
    AvifStream stream(output, std::nullopt);
    stream.add(image);
    return stream.finish();
  }

  std::optional<int> rowsOfContext(const protocol::Output& /*output*/) const override { return 64; }

  double extraWorkPerPixel(const protocol::Output& output) const override {
    return output.compression == protocol::Compression::Small ? 200 : 90;
  }

  std::vector<protocol::Output> smallerSettings(protocol::Output output) const override {
    return output.lossless ? std::vector<protocol::Output>() : lowerQualities(output);
  }

  std::unique_ptr<AnimationEncoder> startAnimation(const protocol::Output& output,
                                                   const protocol::Frames& frames) const override {
    // Its entry in the table of sizes, and the shortest data.
    constexpr size_t kLeastBytesOfFrame = 4 + 3;
    return makeStreamedAnimation(output, kLeastBytesOfFrame,
                                 [frames](const protocol::Output& setting) {
                                   return std::make_unique<AvifStream>(setting, frames);
                                 });
  }
};

}  // namespace

template <>
std::unique_ptr<Encoder> makeEncoder<protocol::ImageFormat::Avif>() {
  return std::make_unique<AvifEncoder>();
}

}  // namespace offstage::renderer
