#include <cmath>
#include <cstring>

#include "renderer/image/codecs/encoder.hpp"
#include "renderer/image/codecs/gif/gif_writer.hpp"
#include "renderer/image/codecs/streamed_animation.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

// A GIF has no pixel between transparent and opaque.
StraightImage withHardAlpha(StraightImage image) {
  for (size_t at = 0; at < image.byteSize(); at += 4) {
    if (image.bytes[at + 3] < 128) {
      std::memset(&image.bytes[at], 0, 4);
    } else {
      image.bytes[at + 3] = 255;
    }
  }
  return image;
}

// Of the pixels for which `test(a's, b's)` holds, which it never does for equal ones.
template <typename Test>
PixelRect boundsWhere(const StraightImage& a, const StraightImage& b, const Test& test) {
  PixelRect bounds;
  for (int y = 0; y < a.height; ++y) {
    if (std::memcmp(a.row(y), b.row(y), a.stride()) == 0) continue;
    int left = 0;
    int right = a.width;
    while (left < right && !test(a.at(left, y), b.at(left, y))) ++left;
    while (left < right && !test(a.at(right - 1, y), b.at(right - 1, y))) --right;
    if (left < right) bounds = bounds.united({left, y, right, y + 1});
  }
  return bounds;
}

bool pixelsDiffer(const uint8_t* a, const uint8_t* b) { return std::memcmp(a, b, 4) != 0; }

// A frame holds only the pixels that change. One can become transparent only if the frame before
// clears its area afterwards, so each frame waits for the next.
class GifStream final : public FrameStream {
 public:
  GifStream(const protocol::Output& output, protocol::Frames frames)
      : colors_(output.colors.value_or(protocol::kMostColors)), frames_(std::move(frames)) {}

  void add(const StraightImage& frame) override {
    StraightImage next = withHardAlpha(frame);
    if (writer_) {
      writeWaiting(boundsWhere(waiting_, next, [](const uint8_t* now, const uint8_t* then) {
        return then[3] < now[3];
      }));
    } else {
      writer_ = std::make_unique<GifWriter>(frame.size(), frames_.plays);
      shown_ = StraightImage(frame.size());
    }
    waiting_ = std::move(next);
  }

  size_t bytesSoFar() const override { return writer_->bytesSoFar(); }

  std::string finish() override {
    writeWaiting({});
    return writer_->finish();
  }

 private:
  void writeWaiting(const PixelRect& toClear) {
    PixelRect area = boundsWhere(shown_, waiting_, pixelsDiffer).united(toClear);
    if (area.empty()) area = {0, 0, 1, 1};
    if (written_ == 0) area = waiting_.bounds();
    StraightImage pixels = copyOfArea(waiting_, area);
    for (int y = 0; y < pixels.height; ++y) {
      for (int x = 0; x < pixels.width; ++x) {
        if (pixelsDiffer(pixels.at(x, y), shown_.at(area.left + x, area.top + y))) continue;
        std::memset(pixels.at(x, y), 0, 4);
      }
    }
    writer_->add(pixels, colors_,
                 {area.left, area.top, hundredthsOf(written_++), !toClear.empty()});
    std::swap(shown_, waiting_);
    for (int y = area.top; y < area.bottom && !toClear.empty(); ++y) {
      std::memset(shown_.at(area.left, y), 0, pixels.stride());
    }
  }

  int hundredthsOf(int frame) const {
    // Browsers show a shorter frame for a tenth of a second, which a source may have meant.
    constexpr int kShortest = 2;
    const auto rounded = [](double seconds) { return std::llround(100 * seconds); };
    const double start = frames_.startOf(frame);
    const double end = frames_.startOf(frame + 1);
    if (!frames_.delays.empty() && frames_.delays[frame] < (end - start) / 2) {
      return static_cast<int>(rounded(frames_.delays[frame]));
    }
    // Rounding each frame's start, and not its length, keeps the speed right.
    return std::max(static_cast<int>(rounded(end) - rounded(start)), kShortest);
  }

  int colors_;
  protocol::Frames frames_;
  std::unique_ptr<GifWriter> writer_;
  StraightImage shown_;  // What a player has before it draws `waiting_`, but for dithering.
  StraightImage waiting_;
  int written_ = 0;
};

class GifEncoder final : public Encoder {
 public:
  std::string encode(const StraightImage& image, const protocol::Output& output) const override {
    GifWriter writer(image.size(), /*plays=*/1);
    writer.add(withHardAlpha(image), output.colors.value_or(protocol::kMostColors), {});
    return writer.finish();
  }

  std::optional<int> rowsOfContext(const protocol::Output& /*output*/) const override { return 16; }

  double extraWorkPerPixel(const protocol::Output& /*output*/) const override { return 25; }

  std::vector<protocol::Output> smallerSettings(protocol::Output output) const override {
    output.colors = output.colors.value_or(protocol::kMostColors);
    return fewerColors(output);
  }

  std::unique_ptr<AnimationEncoder> startAnimation(const protocol::Output& output,
                                                   const protocol::Frames& frames) const override {
    // A control block, a descriptor, a palette of two and the shortest data.
    constexpr size_t kLeastBytesOfFrame = 8 + 10 + 6 + 5;
    return makeStreamedAnimation(output, kLeastBytesOfFrame,
                                 [frames](const protocol::Output& setting) {
                                   return std::make_unique<GifStream>(setting, frames);
                                 });
  }
};

}  // namespace

template <>
std::unique_ptr<Encoder> makeEncoder<protocol::ImageFormat::Gif>() {
  return std::make_unique<GifEncoder>();
}

}  // namespace offstage::renderer
