#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/deflate/pixel_tokens.hpp"
#include "renderer/image/codecs/kernels/jpeg_symbols.hpp"

namespace offstage::renderer {

// The encoders' inner loops, compiled for one kind of processor. All give the same bytes.
struct EncoderKernels {
  // Filters the rows of a PNG and finds what repeats in them. `rowAbove` is empty at the top of the
  // picture. Returns the Adler-32 of the scanlines.
  uint32_t (*tokenizeRows)(const StraightImage& rows, std::span<const uint8_t> rowAbove,
                           PixelTokens& tokens) = nullptr;
  // Transforms and quantises one row of a JPEG's units, from `top` down. Returns the part of `room`
  // that it filled with tokens.
  std::span<JpegToken> (*tokenizeUnits)(const StraightImage& rows, int top,
                                        const JpegQuantization& quantization, JpegTally& tally,
                                        std::span<JpegToken> room) = nullptr;

  std::string_view name;
};

// Those that this processor can run, the fastest first.
std::vector<EncoderKernels> usableEncoderKernels();

const EncoderKernels& fastestEncoderKernels();

}  // namespace offstage::renderer
