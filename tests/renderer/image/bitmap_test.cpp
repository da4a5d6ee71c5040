#include "renderer/image/codecs/deflate/pixel_tokens.hpp"
#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/output/encode.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

TEST(Bitmap, MisuseIsAnInternalErrorBeforeAnyWrite) {
  const auto internal = testing::StartsWith("internal");
  StraightImage image({4, 4});
  EXPECT_THAT(refusalOf([] { Mask({-2, -2}); }), internal);
  EXPECT_THAT(refusalOf([&] { copyOfArea(image, {2, 2, 5, 4}); }), internal);
  std::vector<uint8_t> tooSmall(image.byteSize());
  EXPECT_THAT(refusalOf([&] { PixelTokens(image.size(), 3).deflate(tooSmall); }), internal);
  image.bytes.pop_back();
  EXPECT_THAT(refusalOf([&] { encodeImage(image, {}); }), internal);
}

}  // namespace
}  // namespace offstage
