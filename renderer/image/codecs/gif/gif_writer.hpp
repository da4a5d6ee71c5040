#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer/image/bitmap.hpp"

struct GifFileType;

namespace offstage::renderer {

// Puts a GIF together, a frame at a time. Each has a palette of its own.
class GifWriter {
 public:
  struct Placement {
    int left = 0;
    int top = 0;
    int hundredths = 0;  // How long it shows.
    bool clearsAfterwards = false;
  };

  // `plays` is 0 for an endless animation. Throws LimitExceeded for a size that a GIF cannot have.
  GifWriter(PixelSize size, int plays);
  GifWriter(const GifWriter&) = delete;

  // Each pixel is opaque, or transparent and then leaves the canvas as it is.
  void add(const StraightImage& pixels, int colors, const Placement& placement);
  size_t bytesSoFar() const { return file_.size(); }
  std::string finish();

 private:
  std::string file_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
};

}  // namespace offstage::renderer
