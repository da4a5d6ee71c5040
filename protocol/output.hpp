#pragma once

#include <optional>

namespace offstage {

enum class ImageFormat { Png, Jpeg };
enum class Compression { Fast, Small };

struct Output {
  std::optional<ImageFormat> format;  // Absent: PNG, unless a file name says otherwise.
  int quality = 80;
  Compression compression = Compression::Fast;
};

}  // namespace offstage
