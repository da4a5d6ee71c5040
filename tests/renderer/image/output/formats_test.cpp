#include <set>

#include "renderer/image/input/decode.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "tests/renderer/image/pictures.hpp"

// Holds each row of kOutputFormats against its encoder, so a new format is tested as it is added.
namespace offstage {
namespace {

// Its left half is transparent.
StraightImage halfClearPattern() {
  return picture({64, 32}, [](int x, int y) {
    return x < 32 ? Levels{} : Levels{x * y % 256, x * 37 % 256, y * 91 % 256, 255};
  });
}

TEST(OutputFormats, EachWritesAFileOfItsOwnKind) {
  std::set<std::string> signatures;
  for (const OutputFormat& row : kOutputFormats) {
    const std::string file = encodeImage(halfClearPattern(), {row.format});
    EXPECT_TRUE(signatures.insert(file.substr(0, 4)).second) << row.title;
    EXPECT_EQ(imageSize(file, {}), halfClearPattern().size()) << row.title;
  }
}

TEST(OutputFormats, EachCanDoWhatItsRowSays) {
  for (const OutputFormat& row : kOutputFormats) {
    SCOPED_TRACE(row.title);
    const Output output{.format = row.format, .lossless = true};
    const StraightImage decoded = decodeImage(encodeImage(halfClearPattern(), output), {});
    EXPECT_EQ(levelsAt(decoded, 0, 0)[3], row.hasAlpha ? 0 : 255);
    EXPECT_EQ(decoded == halfClearPattern(), row.canBeLossless);
    EXPECT_EQ(encoderFor(output)->startAnimation(output, {}) != nullptr, row.animates);
  }
}

TEST(OutputFormats, EachCanBeMadeSmaller) {
  for (const OutputFormat& row : kOutputFormats) {
    const int usual = std::ssize(encodeImage(halfClearPattern(), {row.format}));
    WorkMeter work(1e9);
    const Output output{.format = row.format, .maxBytes = usual - 1};
    EXPECT_LT(encodeOutput(halfClearPattern(), output, work).size(), usual) << row.title;
  }
}

TEST(OutputFormats, AreFoundByExtensionInAnyCase) {
  for (const OutputFormat& row : kOutputFormats) {
    EXPECT_EQ(formatOfExtension(extensionOf(row.format)), row.format);
  }
  EXPECT_EQ(formatOfExtension(".JPeg"), ImageFormat::Jpeg);
  EXPECT_EQ(formatOfExtension(".txt"), std::nullopt);
  EXPECT_EQ(formatOfExtension(""), std::nullopt);
  EXPECT_THAT(outputExtensions(), testing::IsSupersetOf({".png", ".jpg", ".jpeg", ".webp"}));
  EXPECT_THAT(outputExtensions(), testing::Not(testing::Contains("")));
}

TEST(OutputFormats, AreListedInWords) {
  EXPECT_EQ(animatedFormatNames(), "png, webp, avif or gif");
  EXPECT_EQ(formatNamesOtherThan(ImageFormat::Webp), "png, jpeg, avif or gif");
}

}  // namespace
}  // namespace offstage
