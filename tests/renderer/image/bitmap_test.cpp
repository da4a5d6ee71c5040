#include "renderer/image/codecs/deflate/pixel_tokens.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

TEST(Bitmap, MisuseIsAnInternalErrorBeforeAnyWrite) {
  const auto internal = testing::StartsWith("internal");
  StraightImage image({4, 4});
  EXPECT_THAT(failureOf([] { Mask({-2, -2}); }), internal);
  EXPECT_THAT(failureOf([&] { copyOfArea(image, {2, 2, 5, 4}); }), internal);
  std::vector<uint8_t> tooSmall(image.byteSize());
  EXPECT_THAT(failureOf([&] { PixelTokens(image.size(), 3).deflate(tooSmall); }), internal);
  image.bytes.pop_back();
  EXPECT_THAT(failureOf([&] { encodeImage(image, {}); }), internal);
}

}  // namespace
}  // namespace offstage
