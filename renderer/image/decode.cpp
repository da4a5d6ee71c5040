#include "renderer/image/decode.hpp"

#include <fmt/core.h>

#include <array>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/codecs.hpp"

namespace offstage::renderer {
namespace {

// A kind of file. One without a decoder is known only so that it can be refused by name.
struct FileKind {
  std::string_view name;
  std::string_view signature;  // How the file starts; '?' matches any byte.
  ImageHeader (*readHeader)(std::string_view file) = nullptr;
  StraightImage (*decode)(std::string_view file, int shrink) = nullptr;
};

using std::string_view_literals::operator""sv;

constexpr auto kFileKinds = std::to_array<FileKind>({
    {"PNG", "\x89PNG", readPngHeader, decodePng},
    {"JPEG", "\xff\xd8\xff", readJpegHeader, decodeJpeg},
    {"WebP", "RIFF????WEBP", readWebpHeader, decodeWebp},
    {"GIF", "GIF8", readGifHeader, decodeGif},
    {"SVG, which only an image or triangles can draw", "<svg"},
    {"XML", "<?xml"},
    {"HTML", "<!DOCTYPE html"},
    {"HTML", "<!doctype html"},
    {"HTML", "<html"},
    {"AVIF", "????ftypavi"},
    {"HEIC", "????ftyphe"},
    {"HEIF", "????ftypm?f1"},
    {"MP4 or QuickTime video", "????ftyp"},
    {"TIFF", "II*\0"sv},
    {"TIFF", "MM\0*"sv},
    {"BMP", "BM????\0\0\0\0"sv},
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

std::string readableKinds() {
  std::string names;
  for (const FileKind& kind : kFileKinds) {
    if (kind.decode) names.append(names.empty() ? "" : ", ").append(kind.name);
  }
  return names;
}

const FileKind& readableKindOf(std::string_view file) {
  if (file.empty()) throw Error(ErrorCode::InvalidAsset, "the file is empty");
  const auto* kind = std::ranges::find_if(
      kFileKinds, [&](const FileKind& known) { return hasSignature(file, known.signature); });
  if (kind != kFileKinds.end() && kind->decode) return *kind;
  const std::string found =
      kind != kFileKinds.end()
          ? fmt::format("is {}", kind->name)
          : fmt::format("is no known image: it starts with {}", quote(file.substr(0, 16)));
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the file {}; the bitmap formats read are {}", found, readableKinds()));
}

}  // namespace

Affine ImageHeader::toShrunk(int shrink) const {
  // Rounding up adds a part of a pixel at the stored image's end, which a flip brings to the start.
  const auto padding = [&](int side) { return 1.0 * ((shrink - side % shrink) % shrink); };
  return Affine::scaling(1.0 / shrink, 1.0 / shrink) *
         Affine::translation({orientation.flipsX ? padding(size().width) : 0,
                              orientation.flipsY ? padding(size().height) : 0});
}

ImageHeader readImageHeader(std::string_view file, const Limits& limits) {
  const ImageHeader header = readableKindOf(file).readHeader(file);
  const PixelSize size = header.size();
  if (size.area() > limits.maxSourcePixels) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the image is {}x{}, which is {} pixels; the limit is {} "
                            "(--max-source-pixels)",
                            size.width, size.height, size.area(), limits.maxSourcePixels));
  }
  return header;
}

PixelSize imageSize(std::string_view file, const Limits& limits) {
  return readImageHeader(file, limits).size();
}

StraightImage decodeImage(std::string_view file, const Limits& limits, int shrink) {
  const ImageHeader header = readImageHeader(file, limits);
  return turnUpright(readableKindOf(file).decode(file, shrink), header.orientation);
}

}  // namespace offstage::renderer
