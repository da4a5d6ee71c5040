#include "renderer/image/codecs/deflate/text_deflater.hpp"

#include <zlib.h>

#include "renderer/image/codecs/png.hpp"
#include "renderer/image/input/decode.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

std::vector<uint8_t> inflatedBlock(std::span<uint8_t> block, size_t room) {
  std::vector<uint8_t> bytes(room + 1);
  z_stream stream{.next_in = block.data(), .avail_in = static_cast<uInt>(block.size())};
  stream.next_out = bytes.data();
  stream.avail_out = bytes.size();
  inflateInit2(&stream, -MAX_WBITS);
  EXPECT_EQ(inflate(&stream, Z_SYNC_FLUSH), Z_OK);
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  return bytes;
}

// Runs, lone pixels and copies from near and far, in lines up to wider than deflate's window.
TEST(TextDeflater, ZlibReadsBackAnyLines) {
  std::mt19937 random(1);
  for (int round = 0; round < 120; ++round) {
    const size_t width = std::array{1, 2, 5, 87, 173, 1240, 11'000}[round % 7];
    const size_t lineSize = 3 * width + 1;
    const size_t size = lineSize * (1 + random() % (width > 2000 ? 3 : 24));
    const unsigned levels = std::array{1, 2, 16, 256}[round % 4];
    std::vector<uint8_t> lines;
    while (lines.size() < size) {
      const size_t distance = random() % 2 == 0 ? 3 : 1 + random() % (lines.size() + 1);
      const size_t length = random() % 4 == 0 ? random() % 700 : random() % 9;
      for (size_t i = 0; i < length && distance <= lines.size(); ++i) {
        lines.push_back(lines[lines.size() - distance]);
      }
      for (int i = 0; i < 3; ++i) lines.push_back(random() % levels);
    }
    lines.resize(size);
    std::vector<uint8_t> padded = lines;
    padded.resize(size + kZerosAfterLines);
    std::vector<uint8_t> out(deflatedSizeBound(size));
    out.resize(deflateText(std::span(padded).first(size), lineSize, out));
    ASSERT_TRUE(inflatedBlock(out, size) == lines) << round;
  }
}

TEST(TextDeflater, TakesOneInkOnOnePaperAndNothingElse) {
  std::mt19937 random(2);
  const auto marks = [&](int everyNth, int inks) {
    return picture({600, 32}, [&](int x, int) {
      const int cover = x % everyNth == 0 ? static_cast<int>(random() % 256) : 0;
      return Levels{255 - cover / 2, 255 - cover,
                    255 - cover / static_cast<int>(1 + random() % inks), 255};
    });
  };
  const StraightImage text = marks(4, 1);
  EXPECT_TRUE(isDenseText(text));
  EXPECT_FALSE(isDenseText(marks(100, 1)));
  EXPECT_FALSE(isDenseText(marks(4, 3)));
  EXPECT_EQ(decodeImage(encodeFastPng(text, PngChannels::Rgb), {}), text);
}

}  // namespace
}  // namespace offstage
