#include <fmt/core.h>
#include <gif_lib.h>

#include <array>
#include <cstring>
#include <memory>
#include <string>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/gif/gif_frame.hpp"

namespace offstage::renderer {
namespace {

// Starts at a frame's pixels.
class GifReader {
 public:
  // `start` is the rest of the file from a later frame's first block on.
  explicit GifReader(std::string_view file, std::optional<std::string_view> start = {})
      : unread_(file) {
    int error = 0;
    gif_.reset(DGifOpen(this, readBytes, &error));
    if (!gif_) fail(GifErrorString(error));
    if (start) unread_ = *start;
    if (!findFrame()) fail("it has no frame");
    const GifImageDesc& frame = gif_->Image;
    area_ = PixelRect::fromSize(frame.Left, frame.Top, frame.Width, frame.Height);
    if (area_.empty()) fail("its first frame is empty");
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;

  // As in browsers, the canvas grows to hold the first frame.
  PixelSize size() const {
    return {std::max(gif_->SWidth, area_.right), std::max(gif_->SHeight, area_.bottom)};
  }

  bool hasAlpha() const {
    return control_.TransparentColor != NO_TRANSPARENT_COLOR || sizeOf(area_) != size();
  }

  StraightImage readImage(const PixelRect& wanted) {
    StraightImage image(sizeOf(wanted));
    const PixelRect shown = area_.intersected(wanted);
    const auto palette = readPalette();
    closeCutBlocks();
    const int end = gif_->Image.Interlace ? area_.bottom : shown.bottom;
    std::vector<GifPixelType> line(area_.width());
    const auto readRows = [&](int first, int step) {
      for (int y = area_.top + first; y < end; y += step) {
        check(DGifGetLine(gif_.get(), line.data(), area_.width()));
        if (y < shown.top || y >= shown.bottom) continue;
        for (int x = shown.left; x < shown.right; ++x) {
          std::memcpy(image.at(x - wanted.left, y - wanted.top), &palette[line[x - area_.left]], 4);
        }
      }
    };
    if (gif_->Image.Interlace) {
      for (const auto& [first, step] : {std::pair(0, 8), {4, 8}, {2, 4}, {1, 2}}) {
        readRows(first, step);
      }
    } else {
      readRows(0, 1);
    }
    return image;
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static int readBytes(GifFileType* gif, GifByteType* to, int count) {
    auto& reader = *static_cast<GifReader*>(gif->UserData);
    const size_t copied = reader.unread_.copy(reinterpret_cast<char*>(to), count);
    reader.unread_.remove_prefix(copied);
    reader.ranOut_ |= copied < static_cast<size_t>(count);
    return static_cast<int>(copied);
  }

  [[noreturn]] void fail(const char* reason) const {
    if (ranOut_ || reason == nullptr) reason = "the file is corrupt or cut short";
    throw Error(ErrorCode::InvalidAsset, fmt::format("the GIF is damaged: {}", reason));
  }

  void check(int status) const {
    if (status != GIF_OK) fail(GifErrorString(gif_->Error));
  }

  bool findFrame() {
    for (GifRecordType type{}; DGifGetRecordType(gif_.get(), &type) == GIF_OK;) {
      if (type == TERMINATE_RECORD_TYPE) break;
      if (type == IMAGE_DESC_RECORD_TYPE) {
        check(DGifGetImageHeader(gif_.get()));
        return true;
      }
      int code = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(gif_.get(), &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block) {
        DGifExtensionToGCB(block[0], block + 1, &control_);
      }
      while (block) check(DGifGetExtensionNext(gif_.get(), &block));
    }
    return false;
  }

  // giflib wants the frame's blocks whole, and an empty one after them, even if it has every pixel.
  void closeCutBlocks() {
    for (size_t at = 0; at >= unread_.size() || unread_[at] != 0;) {
      const size_t next =
          at < unread_.size() ? at + 1 + static_cast<uint8_t>(unread_[at]) : SIZE_MAX;
      if (next > unread_.size()) {
        closed_ = unread_;
        if (at < closed_.size()) closed_[at] = static_cast<char>(closed_.size() - at - 1);
        unread_ = closed_ += '\0';
        ranOut_ = true;
        return;
      }
      at = next;
    }
  }

  // An index past the file's table is transparent.
  std::array<std::array<uint8_t, 4>, 256> readPalette() const {
    const ColorMapObject* table = gif_->Image.ColorMap ? gif_->Image.ColorMap : gif_->SColorMap;
    if (!table) fail("it has no colour table");
    std::array<std::array<uint8_t, 4>, 256> palette{};
    OFFSTAGE_ASSERT(table->ColorCount <= std::ssize(palette));
    for (int i = 0; i < table->ColorCount; ++i) {
      const GifColorType color = table->Colors[i];
      if (i != control_.TransparentColor) palette[i] = {color.Red, color.Green, color.Blue, 255};
    }
    return palette;
  }

  std::string_view unread_;
  std::string closed_;  // Stands in for the rest of a file that was cut.
  bool ranOut_ = false;
  std::unique_ptr<GifFileType, Close> gif_;
  GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
  PixelRect area_;
};

}  // namespace

ImageHeader readGifHeader(std::string_view file) {
  const GifReader reader(file);
  return {.storedSize = reader.size(), .hasAlpha = reader.hasAlpha()};
}

StraightImage decodeGifFrame(std::string_view file, std::string_view start, const PixelRect& area) {
  return GifReader(file, start).readImage(area);
}

StraightImage decodeGif(std::string_view file, const ImagePart& part) {
  GifReader reader(file);
  return reader.readImage(part.areaIn(reader.size()));
}

}  // namespace offstage::renderer
