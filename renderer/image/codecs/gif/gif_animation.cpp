#include <gif_lib.h>

#include <memory>
#include <utility>

#include "renderer/image/codecs/animation_file.hpp"
#include "renderer/image/codecs/gif/gif_frame.hpp"

namespace offstage::renderer {
namespace {

// Steps over a file's records. Each step returns false if the record is damaged or cut short.
class GifScanner {
 public:
  explicit GifScanner(std::string_view file) : unread_(file) {
    const auto read = [](GifFileType* gif, GifByteType* to, int count) {
      auto& rest = *static_cast<std::string_view*>(gif->UserData);
      const size_t copied = rest.copy(reinterpret_cast<char*>(to), count);
      rest.remove_prefix(copied);
      return static_cast<int>(copied);
    };
    int error = 0;
    gif_.reset(DGifOpen(&unread_, read, &error));
    nextStart_ = unread_;
  }
  GifScanner(const GifScanner&) = delete;

  // A byte that starts no record ends the file, as in browsers.
  void scan() {
    GifRecordType type{};
    while (gif_ && DGifGetRecordType(gif_.get(), &type) == GIF_OK &&
           type != TERMINATE_RECORD_TYPE) {
      if (type == IMAGE_DESC_RECORD_TYPE ? readFrame() : readExtension()) continue;
      animation.isCutShort = true;
      return;
    }
  }

  AnimationFile animation{.plays = 1};
  std::vector<std::string_view> starts;

 private:
  bool readFrame() {
    if (starts.size() == AnimationFile::kMostPieces || DGifGetImageHeader(gif_.get()) != GIF_OK) {
      return false;
    }
    GifByteType* block = nullptr;
    do {
      if (DGifGetCodeNext(gif_.get(), &block) != GIF_OK) return false;
    } while (block != nullptr);
    const GifImageDesc& frame = gif_->Image;
    next_.area = PixelRect::fromSize(frame.Left, frame.Top, frame.Width, frame.Height);
    animation.pieces.push_back(std::exchange(next_, {}));
    starts.push_back(std::exchange(nextStart_, unread_));
    return true;
  }

  bool readExtension() {
    int code = 0;
    GifByteType* block = nullptr;
    if (DGifGetExtension(gif_.get(), &code, &block) != GIF_OK) return false;
    if (block == nullptr) return true;
    if (code == GRAPHICS_EXT_FUNC_CODE) readControl(block);
    const std::string_view name(reinterpret_cast<char*>(block) + 1, block[0]);
    const bool loops =
        code == APPLICATION_EXT_FUNC_CODE && (name == "NETSCAPE2.0" || name == "ANIMEXTS1.0");
    while (DGifGetExtensionNext(gif_.get(), &block) == GIF_OK) {
      if (block == nullptr) return true;
      if (!loops || block[0] != 3 || block[1] != 1) continue;
      const int repeats = block[2] | block[3] << 8;
      animation.plays = repeats == 0 ? 0 : repeats + 1;
    }
    return false;
  }

  void readControl(const GifByteType* block) {
    constexpr int kMistakenPrevious = 4;  // Browsers accept it.
    GraphicsControlBlock control{};
    if (DGifExtensionToGCB(block[0], block + 1, &control) != GIF_OK) return;
    next_.delay = control.DelayTime / 100.0;
    if (control.DisposalMode == DISPOSE_BACKGROUND)
      next_.afterwards = FramePiece::Afterwards::Clear;
    if (control.DisposalMode == DISPOSE_PREVIOUS || control.DisposalMode == kMistakenPrevious) {
      next_.afterwards = FramePiece::Afterwards::Restore;
    }
  }

  std::string_view unread_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{
      nullptr, [](GifFileType* open) { DGifCloseFile(open, nullptr); }};
  FramePiece next_;
  std::string_view nextStart_;
};

}  // namespace

AnimationFile readGifAnimation(std::string_view file) {
  GifScanner scanner(file);
  scanner.scan();
  scanner.animation.decode = [file, starts = std::move(scanner.starts)](size_t piece,
                                                                        const PixelRect& shown) {
    return decodeGifFrame(file, starts.at(piece), shown);
  };
  return std::move(scanner.animation);
}

}  // namespace offstage::renderer
