#include "renderer/image/input/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

using std::string_view_literals::operator""sv;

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

std::string bitmapFormatTitles() {
  std::string titles;
  for (const InputFormat& format : kInputFormats) {
    titles.append(titles.empty() ? "" : ", ").append(format.title);
  }
  return titles;
}

}  // namespace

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

}  // namespace offstage::renderer
