#pragma once

#include <memory>
#include <optional>
#include <string>

#include "protocol/model/output.hpp"
#include "renderer/image/codecs/animation_encoder.hpp"
#include "renderer/image/palette/palette.hpp"

// The ways to write a PNG, among which png_encoder.cpp chooses.
namespace offstage::renderer {

enum class PngChannels { Rgb = 3, Rgba = 4 };

std::string encodeFastPng(const StraightImage& image, PngChannels channels);
// With alpha only if some band needs it.
std::string encodeFastPng(BandSource& bands);
// These two give up once the file has more than `mostBytes`.
std::optional<std::string> encodeSmallPng(const StraightImage& image, PngChannels channels,
                                          size_t mostBytes);
std::optional<std::string> encodePalettePng(
    const StraightImage& image, const Palette& palette, size_t mostBytes,
    protocol::Compression compression = protocol::Compression::Fast);

std::unique_ptr<AnimationEncoder> makeApngEncoder(const protocol::Output& output,
                                                  const protocol::Frames& frames);

}  // namespace offstage::renderer
