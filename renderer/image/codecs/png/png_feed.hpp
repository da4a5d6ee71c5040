#pragma once

#include <zlib.h>

#include <string>
#include <string_view>

namespace offstage::renderer {

// Gives libpng a PNG whose pixel data is already inflated, and ends properly after the last pixel.
// On its own, libpng reads ahead and fails if anything after the pixels is missing, checks a chunk
// only after using it, and inflates any amount of surplus data.
class PngFeed {
 public:
  explicit PngFeed(std::string_view file);
  PngFeed(const PngFeed&) = delete;
  PngFeed& operator=(const PngFeed&) = delete;
  ~PngFeed() { inflateEnd(&stream_); }

  // The file up to its pixel data.
  std::string_view head() const { return head_; }

  // Call this once the header is read, with the size of all scanlines.
  void expect(size_t bytes) { bytesLeft_ = bytes; }

  // Throws InvalidAsset if the data is damaged or missing.
  void read(char* to, size_t count);

 private:
  void makeChunk();
  size_t inflateInto(char* to, size_t size);
  void takeChunk();

  std::string_view head_;
  std::string_view rest_;  // The chunks not yet taken.
  std::string made_;
  std::string_view unread_;  // Of the head, or else of `made_`.
  z_stream stream_{};
  bool started_ = false;
  size_t bytesLeft_ = 0;
  const char* fault_ = nullptr;  // Reported only if what follows it is wanted.
};

[[noreturn]] void refuseDamagedPng(std::string_view reason);

}  // namespace offstage::renderer
