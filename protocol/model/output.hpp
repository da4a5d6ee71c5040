#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace offstage::protocol {

enum class ImageFormat { Png, Jpeg, Webp, Avif, Gif };

// All that is known of a format outside its encoder, which is in renderer/image/codecs.
struct OutputFormat {
  ImageFormat format;
  std::string_view title;
  // Of each pair, the first is the one that we write. The second is also accepted, if there is one.
  std::array<std::string_view, 2> names;
  std::array<std::string_view, 2> extensions;
  std::string_view mediaType;
  bool animates = false;
  bool hasAlpha = false;
  bool canBeLossless = false;
};

// In the order of ImageFormat.
inline constexpr auto kOutputFormats = std::to_array<OutputFormat>({
    {.format = ImageFormat::Png,
     .title = "PNG",
     .names = {"png"},
     .extensions = {".png"},
     .mediaType = "image/png",
     .animates = true,
     .hasAlpha = true,
     .canBeLossless = true},
    {.format = ImageFormat::Jpeg,
     .title = "JPEG",
     .names = {"jpeg", "jpg"},
     .extensions = {".jpg", ".jpeg"},
     .mediaType = "image/jpeg"},
    {.format = ImageFormat::Webp,
     .title = "WebP",
     .names = {"webp"},
     .extensions = {".webp"},
     .mediaType = "image/webp",
     .animates = true,
     .hasAlpha = true,
     .canBeLossless = true},
    {.format = ImageFormat::Avif,
     .title = "AVIF",
     .names = {"avif"},
     .extensions = {".avif"},
     .mediaType = "image/avif",
     .animates = true,
     .hasAlpha = true,
     .canBeLossless = true},
    {.format = ImageFormat::Gif,
     .title = "GIF",
     .names = {"gif"},
     .extensions = {".gif"},
     .mediaType = "image/gif",
     .animates = true,
     .hasAlpha = true},
});

constexpr const OutputFormat& describe(ImageFormat format) {
  return kOutputFormats.at(static_cast<size_t>(format));
}

// With its dot.
constexpr std::string_view extensionOf(ImageFormat format) {
  return describe(format).extensions[0];
}
constexpr std::string_view mediaTypeOf(ImageFormat format) { return describe(format).mediaType; }

struct OutputFormatName {
  std::string_view name;
  ImageFormat format;
};

// What a document may give as its format.
inline constexpr auto kOutputFormatNames = [] {
  constexpr size_t kCount = [] {
    size_t count = 0;
    for (const OutputFormat& row : kOutputFormats) count += row.names[1].empty() ? 1 : 2;
    return count;
  }();
  std::array<OutputFormatName, kCount> names;
  size_t next = 0;
  for (const OutputFormat& row : kOutputFormats) {
    for (const std::string_view& name : row.names) {
      if (!name.empty()) names[next++] = {name, row.format};
    }
  }
  return names;
}();

// These have their dots, and case is ignored.
std::vector<std::string_view> outputExtensions();
std::optional<ImageFormat> formatOfExtension(std::string_view extension);

// Names for a message, joined as "a, b or c".
std::string animatedFormatNames();
std::string formatNamesOtherThan(ImageFormat format);

enum class Compression { Fast, Small };

constexpr int kFewestColors = 2;
constexpr int kMostColors = 256;

struct Output {
  ImageFormat formatOrDefault() const { return format.value_or(ImageFormat::Png); }

  std::optional<ImageFormat> format;  // Absent: PNG, unless a file name says otherwise.
  int quality = 80;
  Compression compression = Compression::Fast;
  bool lossless = false;      // For a format that can be.
  std::optional<int> colors;  // Of a GIF. It makes a PNG use a palette.
  std::optional<int> maxBytes;
  // Where the document gives an array in place of `format`: the best first.
  std::vector<ImageFormat> formatsByPreference;
  std::vector<int> widths;  // In output pixels, as written. None repeats.
};

}  // namespace offstage::protocol
