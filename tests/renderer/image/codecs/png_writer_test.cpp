#include <zlib.h>

#include "renderer/image/codecs/kernels/encoder_kernels.hpp"
#include "renderer/image/codecs/png.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "tests/renderer/image/apng_player.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

// Lone pixels, runs, and copies from near, far and the row above. Small levels get predicted.
StraightImage repeatingPixels(PixelSize size, bool opaque, std::mt19937& random) {
  const unsigned levels = std::array{1, 2, 6, 256}[random() % 4];
  const unsigned step = levels < 256 && random() % 2 == 0 ? 51 : 1;
  const size_t longest = std::array{3, 90, 700, 3 * size.width}[random() % 4];
  StraightImage image(size);
  std::vector<uint8_t>& bytes = image.bytes;
  for (size_t at = 0; at < bytes.size();) {
    const size_t back =
        4 * std::array<size_t, 3>{1, image.stride() / 4, 1 + random() % (at / 4 + 1)}[random() % 3];
    const size_t end =
        std::min(bytes.size(), at + 4 * (random() % (random() % 4 == 0 ? longest : 5)));
    for (; at < end && back <= at; ++at) bytes[at] = bytes[at - back];
    for (int i = 0; i < 4 && at < bytes.size(); ++i) {
      bytes[at++] = i == 3 && opaque ? 255 : random() % levels * step;
    }
  }
  return image;
}

// Up to wider than deflate's window.
template <typename Check>
void forRandomPictures(Check check) {
  std::mt19937 random(1);
  for (int round = 0; round < 180; ++round) {
    SCOPED_TRACE(round);
    const int width = std::array{1, 2, 3, 16, 65, 87, 173, 1240, 11'000}[round % 9];
    const int height = 1 + static_cast<int>(random() % (width > 2000 ? 4 : 40));
    const bool opaque = round % 2 == 0;
    check(repeatingPixels({width, height}, opaque, random),
          opaque ? PngChannels::Rgb : PngChannels::Rgba);
  }
}

bool passesZlib(std::string_view file, size_t mostBytes) {
  std::string stream;
  for (const std::string_view chunk : pngChunksOf(file, "IDAT")) stream += chunk;
  std::vector<uint8_t> lines(mostBytes);
  uLongf size = lines.size();
  return uncompress(lines.data(), &size, reinterpret_cast<const Bytef*>(stream.data()),
                    stream.size()) == Z_OK;
}

TEST(PngWriter, LibpngReadsBackAnyPixelsAndZlibAcceptsTheChecksum) {
  forRandomPictures([](const StraightImage& image, PngChannels channels) {
    const std::string file = encodeFastPng(image, channels);
    EXPECT_TRUE(readWithLibpng(file) == image);
    EXPECT_TRUE(passesZlib(file, image.byteSize() + image.height));
  });
}

TEST(PngWriter, TheBrightestRowsDoNotOverflowTheChecksum) {
  const StraightImage image =
      picture({9001, 3}, [](int, int y) { return Levels{255, 255, 255, 254 - y}; });
  EXPECT_TRUE(passesZlib(encodeFastPng(image, PngChannels::Rgba), image.byteSize() + 3));
}

TEST(PngWriter, EveryProcessorWritesTheSameBytes) {
  const auto deflated = [](const EncoderKernels& kernels, const StraightImage& image,
                           PngChannels channels) {
    PixelTokens tokens(image.size(), static_cast<int>(channels));
    const uint32_t checksum = kernels.tokenizeRows(image, {}, tokens);
    std::vector<uint8_t> block(tokens.mostBytes());
    block.resize(tokens.deflate(block));
    return std::pair(checksum, block);
  };
  const std::vector<EncoderKernels> usable = usableEncoderKernels();
  ASSERT_EQ(usable.back().name, "scalar");
  forRandomPictures([&](const StraightImage& image, PngChannels channels) {
    const auto expected = deflated(usable.back(), image, channels);
    for (const EncoderKernels& kernels : std::span(usable).first(usable.size() - 1)) {
      EXPECT_TRUE(deflated(kernels, image, channels) == expected) << kernels.name;
    }
  });
}

TEST(PngWriter, CopiesWhatRepeats) {
  const auto bitsOfPixel = [](const std::function<Levels(int, int)>& colorAt) {
    return 8.0 * encodeFastPng(picture({1200, 64}, colorAt), PngChannels::Rgb).size() / (1200 * 64);
  };
  const auto mixed = [](unsigned seed) {
    return static_cast<int>(seed * seed * 2654435761U >> 24);
  };
  EXPECT_LT(bitsOfPixel([](int, int) { return Levels{1, 2, 3, 255}; }), 0.1);
  // A noisy tile of 20 by 4 pixels.
  EXPECT_LT(bitsOfPixel([&](int x, int y) {
              const unsigned at = 3 * (y % 4 * 20 + x % 20);
              return Levels{mixed(at), mixed(at + 1), mixed(at + 2), 255};
            }),
            1);
  // Greys in no order. As three literals each would take 24 bits.
  std::mt19937 random(2);
  EXPECT_LT(bitsOfPixel([&](int, int) {
              const int grey = static_cast<int>(random() % 256);
              return Levels{grey, grey, grey, 255};
            }),
            13);
}

}  // namespace
}  // namespace offstage
