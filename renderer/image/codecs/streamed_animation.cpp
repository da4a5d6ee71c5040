#include "renderer/image/codecs/streamed_animation.hpp"

#include <utility>

#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/ops/copy_area.hpp"

namespace offstage::renderer {
namespace {

class StreamedAnimation final : public AnimationEncoder {
 public:
  StreamedAnimation(const protocol::Output& output, size_t leastBytesOfFrame, StartStream start)
      : AnimationEncoder(output),
        leastBytesOfFrame_(leastBytesOfFrame),
        start_(std::move(start)),
        stream_(output.maxBytes ? nullptr : start_(output)) {}

  std::optional<std::string> fileWith(const protocol::Output& setting, size_t mostBytes) override {
    if (stream_) return stream_->finish();
    const std::unique_ptr<FrameStream> stream = start_(setting);
    StraightImage frame(sizeOf(changes_.at(0).area));
    for (const Change& change : changes_) {
      const StraightImage pixels = decodePng(change.png);
      copyArea(pixels, pixels.bounds(), frame, change.area.left, change.area.top);
      stream->add(frame);
      if (stream->bytesSoFar() > mostBytes) return std::nullopt;
    }
    return stream->finish();
  }

  // The frames as they are kept, which is nearly always more than they will take.
  size_t bytesSoFar() const override { return bytesKept_; }
  size_t leastBytesOfFrame() const override { return leastBytesOfFrame_; }

 private:
  struct Change {
    PixelRect area;
    std::string png;
  };

  void encode(const StraightImage& frame, const PixelRect& changed) override {
    if (stream_) return stream_->add(frame);
    changes_.push_back({changed, encodeFastPng(copyOfArea(frame, changed), PngChannels::Rgba)});
    bytesKept_ += changes_.back().png.size();
  }

  size_t leastBytesOfFrame_;
  StartStream start_;
  std::unique_ptr<FrameStream> stream_;
  std::vector<Change> changes_;
  size_t bytesKept_ = 0;
};

}  // namespace

std::unique_ptr<AnimationEncoder> makeStreamedAnimation(const protocol::Output& output,
                                                        size_t leastBytesOfFrame,
                                                        StartStream start) {
  return std::make_unique<StreamedAnimation>(output, leastBytesOfFrame, std::move(start));
}

}  // namespace offstage::renderer
