#include "renderer/image/input/decode.hpp"
#include "tests/renderer/image/jpeg_files.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/image/png_files.hpp"
#include "tests/renderer/image/webp_files.hpp"

namespace offstage {
namespace {

enum class Reading { Refused, Warned, Exact };

// Fails the test if the picture is wrong with no warning.
Reading readingOfStart(const std::string& file, size_t kept, const StraightImage& whole) {
  const std::string cut = file.substr(0, kept);
  bool warned = false;
  const std::string outcome = failureOf([&] {
    warned = lacksLastBytes(cut, {});
    const StraightImage image = decodeImage(cut, {}, {.makesUpEnd = warned});
    EXPECT_TRUE(warned || image == whole) << kept << " of " << file.size();
  });
  if (outcome == "accepted") return warned ? Reading::Warned : Reading::Exact;
  EXPECT_THAT(outcome, testing::MatchesRegex("invalid_asset: .*cut short")) << kept;
  return Reading::Refused;
}

// Its pixels end before `enough` bytes, and not before `tooFew`.
void expectReadFrom(const std::string& file, size_t tooFew, size_t enough) {
  const StraightImage whole = decodeImage(file, {});
  for (size_t kept = 12; kept < file.size(); kept += kept + 40 < tooFew ? 7 : 1) {
    const Reading reading = readingOfStart(file, kept, whole);
    if (kept > tooFew && kept < enough) continue;
    EXPECT_EQ(reading, kept >= enough ? Reading::Exact : Reading::Refused)
        << kept << " of " << file.size();
  }
}

TEST(CutFile, AJpegIsExactWithoutItsEndMarkerWarnsJustBeforeItAndIsRefusedEarlier) {
  int round = 0;
  for (const PixelSize size : {PixelSize{37, 21}, {200, 150}}) {
    for (const JpegRecipe& recipe : {JpegRecipe{},
                                     {.progressive = true},
                                     {.restartInterval = 1},
                                     {.progressive = true, .restartInterval = 3},
                                     {.stored = JCS_GRAYSCALE},
                                     {.scans = separateScans()}}) {
      SCOPED_TRACE(++round);
      const std::string file = jpegFile(grainyWaves(size), recipe);
      const StraightImage whole = decodeImage(file, {});
      for (size_t lost = 1; lost < 30; ++lost) {
        EXPECT_EQ(readingOfStart(file, file.size() - lost, whole),
                  lost <= 2 ? Reading::Exact : Reading::Warned)
            << lost;
      }
      for (size_t kept = 12; kept < file.size() * (size.width > 100 ? 9 : 5) / 10;
           kept += 1 + kept / 20) {
        EXPECT_EQ(readingOfStart(file, kept, whole), Reading::Refused)
            << kept << " of " << file.size();
      }
      EXPECT_THROW(decodeImage(file.substr(0, file.size() - 9), {}), Error);
      // Bytes that are missing before the end marker could be missing from anywhere.
      EXPECT_FALSE(lacksLastBytes(file.substr(0, file.size() - 9) + "\xff\xd9 and more", {}));
    }
  }
}

TEST(CutFile, AProgressiveJpegThatEndsBetweenScansIsNeverTakenAsWhole) {
  const std::string photo = jpegFile(grainyWaves({200, 150}), {.progressive = true});
  const std::string flat =
      jpegFile(flatPicture({200, 150}, {9, 99, 199, 255}), {.progressive = true});
  for (size_t into = 0; into < 20; ++into) {
    EXPECT_EQ(readingOfStart(photo, photo.rfind("\xff\xc4") + into, {}), Reading::Refused);
    EXPECT_EQ(readingOfStart(flat, flat.rfind("\xff\xc4") + into, {}), Reading::Warned);
  }
  const std::string commented = std::string(photo).insert(photo.size() - 2, "\xff\xfe\0\6text", 8);
  EXPECT_EQ(readingOfStart(commented, photo.size() + 3, decodeImage(photo, {})), Reading::Exact);
}

TEST(CutFile, APngNeedsNothingAfterItsPixels) {
  const StraightImage grain = grainyWaves({37, 21});
  const StraightImage flat = flatPicture({300, 90}, {1, 2, 3, 4});
  for (const PngRecipe& recipe : {PngRecipe{.size = grain.size(), .rows = grain.bytes},
                                  {.size = grain.size(), .rows = grain.bytes, .interlace = 1},
                                  {grain.size(), PNG_COLOR_TYPE_GRAY_ALPHA, 16, grain.bytes},
                                  {.size = flat.size(), .rows = flat.bytes}}) {
    const std::string file = pngFile(recipe);
    // The stream's checksum, the chunk's, and IEND.
    const size_t endOfStream = file.size() - 4 - 4 - 12;
    expectReadFrom(file, endOfStream - 4, endOfStream);
  }
}

TEST(CutFile, APngWhoseStreamLacksOrFailsItsChecksum) {
  const StraightImage image = grainyWaves({37, 21});
  const std::string file = pngFile({.size = image.size(), .rows = image.bytes});
  const std::string stream(pngChunksOf(file, "IDAT").at(0));
  const auto withChecksum = [&](std::string_view checksum) {
    std::string made = file.substr(0, 33);
    appendPngChunk(made, "IDAT", stream.substr(0, stream.size() - 4).append(checksum));
    appendPngChunk(made, "IEND", "");
    return made;
  };
  EXPECT_EQ(decodeImage(withChecksum(""), {}), image);
  EXPECT_THROW(decodeImage(withChecksum("junk"), {}), Error);
}

TEST(CutFile, AWebpNeedsNothingAfterItsFirstFrame) {
  for (const bool lossless : {false, true}) {
    const std::string still = webpFile(grainyWaves({37, 21}), lossless);
    expectReadFrom(still, still.size() - 16, still.size());
    const std::string described = withWebpChunk(still, "XMP ", "<x>a description</x>");
    expectReadFrom(described, described.rfind("XMP ") - 16, described.rfind("XMP "));

    WebPMux* mux = WebPMuxNew();
    const WebPMuxFrameInfo frame{webpData(still), 0, 0, 100, WEBP_CHUNK_ANMF};
    for (int i = 0; i < 2; ++i) WebPMuxPushFrame(mux, &frame, 1);
    const WebPMuxAnimParams looping{};
    WebPMuxSetAnimationParams(mux, &looping);
    const std::string film = assembleWebp(mux);
    const size_t second = film.rfind("ANMF");
    expectReadFrom(film.substr(0, second + 100), second - 16, second);
  }
}

TEST(CutFile, AWebpThatLacksItsLastBytesIsExactOrRefused) {
  for (int seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    const std::string file = webpFile(grainyWaves({32, 16}, seed), seed % 4 == 0);
    const StraightImage whole = decodeImage(file, {});
    for (size_t lost = 1; lost < 8; ++lost) readingOfStart(file, file.size() - lost, whole);
  }
}

}  // namespace
}  // namespace offstage
