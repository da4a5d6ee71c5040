#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer/image/decode.hpp"
#include "renderer/image/ops/palette.hpp"
#include "renderer/image/output/animation.hpp"

namespace offstage::renderer {

// A decoder is a pair of functions and a row in the table in decode.cpp. The second is called only
// once the header's size has passed the limits. It returns sRGB pixels in their stored orientation.
// The libraries report errors through callbacks, from which we throw.

ImageHeader readPngHeader(std::string_view file);
StraightImage decodePng(std::string_view file, int shrink);

enum class PngChannels { Rgb = 3, Rgba = 4 };

// The pixels of the common PNG: 8 bits a channel and not interlaced. Absent if anything is amiss,
// which leaves libpng to forgive it or to name it.
std::optional<StraightImage> decodeFastPng(std::string_view file, PixelSize size, PngChannels kind);

ImageHeader readJpegHeader(std::string_view file);
StraightImage decodeJpeg(std::string_view file, int shrink);

ImageHeader readWebpHeader(std::string_view file);
StraightImage decodeWebp(std::string_view file, int shrink);

ImageHeader readGifHeader(std::string_view file);
StraightImage decodeGif(std::string_view file, int shrink);

// Encoders write no metadata.

std::string encodeFastPng(const StraightImage& image, PngChannels channels);
std::string encodeSmallPng(const StraightImage& image, PngChannels channels);
std::string encodePalettePng(const StraightImage& image, const Palette& palette);
std::string encodeJpeg(const StraightImage& image, int quality);
std::string encodeWebp(const StraightImage& image, const protocol::Output& output);

std::unique_ptr<AnimationEncoder> makeApngEncoder(const protocol::Output& output, double fps);
std::unique_ptr<AnimationEncoder> makeWebpAnimationEncoder(const protocol::Output& output,
                                                           double fps);

}  // namespace offstage::renderer
