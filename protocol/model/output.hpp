#pragma once

#include <optional>

namespace offstage::protocol {

enum class ImageFormat { Png, Jpeg, Webp };
enum class Compression { Fast, Small };

constexpr int kFewestColors = 2;
constexpr int kMostColors = 256;

struct Output {
  std::optional<ImageFormat> format;  // Absent: PNG, unless a file name says otherwise.
  int quality = 80;
  Compression compression = Compression::Fast;
  bool lossless = false;      // For WebP.
  std::optional<int> colors;  // Makes a PNG use a palette.
  std::optional<int> maxBytes;
};

}  // namespace offstage::protocol
