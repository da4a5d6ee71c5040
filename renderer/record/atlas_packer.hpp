#pragma once

#include <map>

#include "renderer/image/bitmap.hpp"
#include "renderer/record/recorder.hpp"

namespace offstage::renderer {

// Packs bitmaps into shelves, which are rows of one height, as one frame asks for them. The layout
// follows from the document alone and never from earlier frames.
class AtlasPacker {
 public:
  AtlasPacker(Recorder& recorder, int channels) : recorder_(recorder), channels_(channels) {}

  // `owner` keeps the bitmap alive until the frame has been drawn. Bitmaps of one `content` are
  // equal, in any frame.
  template <PixelFormat Format>
  TextureSlot place(const Bitmap<Format>& bitmap, const std::shared_ptr<const void>& owner,
                    const Digest& content, const Digest& subject = {}) {
    OFFSTAGE_ASSERT(std::ssize(bitmap.bytes) == bitmap.size().area() * channels_);
    return place(bitmap.size(), {owner, bitmap.bytes.data()}, content, subject);
  }
  // The rows of `bytes` have no gaps between them.
  TextureSlot place(PixelSize size, std::shared_ptr<const uint8_t> bytes, const Digest& content,
                    const Digest& subject);

 private:
  TextureSlot reserve(PixelSize size);
  TextureId addPage();

  Recorder& recorder_;
  int channels_;
  TextureId page_ = kNoTexture;
  int nextShelf_ = 0;
  std::map<int, TextureSlot> shelves_;  // The next free place on the open shelf of each height.
};

}  // namespace offstage::renderer
