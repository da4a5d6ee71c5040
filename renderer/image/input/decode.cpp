#include "renderer/image/input/decode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"
#include "renderer/image/input/frame_count.hpp"

namespace offstage::renderer {
namespace {

using std::string_view_literals::operator""sv;

struct InputFormat {
  std::string_view name;
  std::string_view title;
  std::array<std::string_view, 4> signatures;  // How the file may start; '?' matches any byte.
  ImageHeader (&readHeader)(std::string_view file);
  StraightImage (&decode)(std::string_view file, const ImagePart& part);
  bool (*lacksLastBytes)(std::string_view file) = nullptr;  // If the decoder can make them up.
};

constexpr InputFormat kInputFormats[] = {
    {"png", "PNG", {"\x89PNG"}, readPngHeader, decodePng},
    {"jpeg", "JPEG", {"\xff\xd8\xff"}, readJpegHeader, decodeJpeg, jpegLacksLastBytes},
    {"webp", "WebP", {"RIFF????WEBP"}, readWebpHeader, decodeWebp},
    {"gif", "GIF", {"GIF8"}, readGifHeader, decodeGif},
    // A brand that names no codec, such as mif1, is followed by one that does.
    {"avif",
     "AVIF",
     {"????ftypavi", "????ftypm?f1????avi", "????ftypm?f1????????avi",
      "????ftypm?f1????????????avi"},
     readHeifHeader,
     decodeHeif},
    {"heic", "HEIC", {"????ftyphe", "????ftypm?f?"}, readHeifHeader, decodeHeif},
    {"tiff", "TIFF", {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, readTiffHeader, decodeTiff},
    {"bmp", "BMP", {"BM?????????????\0\0\0"sv}, readBmpHeader, decodeBmp},
};

// Known only so that it can be refused by name.
struct UnreadFormat {
  std::string_view title;
  std::string_view signature;
};

constexpr auto kUnreadFormats = std::to_array<UnreadFormat>({
    {"SVG, which only an image or triangles can draw", "<svg"},
    {"XML", "<?xml"},
    {"HTML", "<!DOCTYPE html"},
    {"HTML", "<!doctype html"},
    {"HTML", "<html"},
    {"MP4 or QuickTime video", "????ftyp"},
    {"ICO", "\0\0\1\0"sv},
    {"JPEG XL", "\xff\x0a"},
    {"JPEG XL", "????JXL "},
    {"JPEG 2000", "????jP  "},
    {"Photoshop", "8BPS"},
    {"OpenEXR", "v/1\1"},
    {"QOI", "qoif"},
    {"DDS", "DDS "},
    {"KTX", "\xabKTX"},
    {"gzip, perhaps SVGZ", "\x1f\x8b"},
    {"PDF", "%PDF"},
    {"a Git LFS pointer", "version https://git-lfs"},
});

bool hasSignature(std::string_view file, std::string_view signature) {
  return std::ranges::equal(
      signature, file.substr(0, signature.size()),
      [](char wanted, char found) { return wanted == '?' || wanted == found; });
}

// Completes "the file ...".
std::string describeUnreadFile(std::string_view file) {
  for (const UnreadFormat& format : kUnreadFormats) {
    if (hasSignature(file, format.signature)) return fmt::format("is {}", format.title);
  }
  return fmt::format("is no known image: it starts with {}", quote(file.substr(0, 16)));
}

const InputFormat& inputFormatOf(std::string_view file) {
  if (file.empty()) throw Error(ErrorCode::InvalidAsset, "the file is empty");
  for (const InputFormat& format : kInputFormats) {
    for (const std::string_view signature : format.signatures) {
      if (!signature.empty() && hasSignature(file, signature)) return format;
    }
  }
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the file {}; the bitmap formats read are {}", describeUnreadFile(file),
                          bitmapFormatTitles()));
}

}  // namespace

std::string bitmapFormatTitles() {
  std::string titles;
  for (const InputFormat& format : kInputFormats) {
    titles.append(titles.empty() ? "" : ", ").append(format.title);
  }
  return titles;
}

ImageHeader readImageHeader(std::string_view file, const Limits& limits) {
  const ImageHeader header = inputFormatOf(file).readHeader(file);
  const PixelSize size = header.largestSize();
  if (size.area() > limits.maxSourcePixels) {
    throw limitError(
        Limit::SourcePixels,
        fmt::format("the image is {}x{}, which is {} pixels; the limit is {} (<limit>)", size.width,
                    size.height, size.area(), limits.maxSourcePixels));
  }
  return header;
}

ImageFacts readImageFacts(std::string_view file) {
  const InputFormat& format = inputFormatOf(file);
  const ImageHeader header = format.readHeader(file);
  return {format.name, header.size(), static_cast<int>(countImageFrames(file)), header.hasAlpha};
}

PixelSize imageSize(std::string_view file, const Limits& limits) {
  return readImageHeader(file, limits).size();
}

bool lacksLastBytes(std::string_view file, const Limits& limits) {
  const auto check = inputFormatOf(file).lacksLastBytes;
  if (check == nullptr) return false;
  readImageHeader(file, limits);
  return check(file);
}

Warning lastBytesWarning() {
  return {WarningCode::ImageCutShort,
          "the image's file is cut short, so its last pixels are made up"};
}

StraightImage decodeImage(std::string_view file, const Limits& limits, const ImagePart& part) {
  const ImageHeader header = readImageHeader(file, limits);
  OFFSTAGE_ASSERT(std::has_single_bit<unsigned>(part.shrink) &&
                  part.shrink <= std::max(header.largestShrink, header.largestBox));
  const PixelSize size = header.sizeAt(part.shrink);
  const PixelRect whole{0, 0, size.width, size.height};
  const PixelRect upright = part.area.value_or(whole);
  OFFSTAGE_ASSERT(whole.contains(upright) && !upright.empty());
  const PixelRect stored = storedArea(upright, size, header.orientation);
  StraightImage image =
      inputFormatOf(file).decode(file, {part.shrink, stored, part.makesUpEnd, part.keepsValues});
  // Callers work out which pixels to read from the header alone.
  OFFSTAGE_ASSERT(image.size() == sizeOf(stored) && image.hasAllRows());
  return turnUpright(std::move(image), header.orientation);
}

PixelRect decodableArea(std::string_view file, const Limits& limits, int shrink) {
  const ImageHeader header = readImageHeader(file, limits);
  const PixelSize size = header.storedSizeAt(shrink);
  const auto decodes = [&](int row) {
    try {
      inputFormatOf(file).decode(file, {shrink, PixelRect{0, row, 1, row + 1}});
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  int rows = 0;
  for (int failing = size.height; rows < failing;) {
    const int row = (rows + failing) / 2;
    if (decodes(row)) {
      rows = row + 1;
    } else {
      failing = row;
    }
  }
  return uprightArea({0, 0, size.width, rows}, size, header.orientation);
}

}  // namespace offstage::renderer
