#include "renderer/assets/asset_loader.hpp"

#include <random>

#include "renderer/support/base64.hpp"
#include "tests/renderer/image/pictures.hpp"

namespace offstage {
namespace {

// A file that is replaced after every read.
struct ChangingSource : AssetSource {
  AssetPtr read(std::string_view src) override {
    return std::make_shared<Asset>(Asset{std::string(src), std::to_string(++reads)});
  }

  int reads = 0;
};

Asset loadOnce(std::string_view src) {
  ChangingSource source;
  return *AssetLoader(source).load(src);
}

TEST(AssetLoader, ReadsEachSourceOnce) {
  ChangingSource source;
  AssetLoader loader(source);
  EXPECT_EQ(loader.load("a.png")->bytes, "1");
  EXPECT_EQ(loader.load("data.png")->bytes, "2");
  EXPECT_EQ(loader.load("a.png")->bytes, "1");
}

TEST(AssetLoader, ReadsDataUrisAsPeopleWriteThem) {
  for (const char* uri :
       {"data:image/png;base64,+/8+YQ==", "data:;base64,-_8-YQ", "DATA:a/b;x=y; BASE64,+/8+YQ==\n",
        "data:;base64, +/\r\n8+Y Q=\n=", "data:;base64,%2B%2f8%2BYQ%3D%3D", "data:,%FB%ff>a"}) {
    const Asset asset = loadOnce(uri);
    EXPECT_EQ(asset.bytes, "\xfb\xff>a") << uri;
    EXPECT_EQ(asset.digest, digestOfBytes("\xfb\xff>a"));
  }
  EXPECT_EQ(loadOnce("data:,100% a,b+%4x%41").bytes, "100% a,b+%4xA");
}

TEST(AssetLoader, NamesADataUriBriefly) {
  EXPECT_EQ(loadOnce("data:image/png;base64," + std::string(4000, 'A')).name,
            "data:image/png;base64,...");
}

TEST(AssetLoader, RefusesABrokenDataUri) {
  for (const char* uri : {"data:;base64,AA*A", "data:;base64,AAAAA", "data:;base64,YQ==YQ=="}) {
    EXPECT_THAT(refusalOf([&] { loadOnce(uri); }), testing::HasSubstr("not base64")) << uri;
  }
  EXPECT_THAT(refusalOf([] { loadOnce("data:image/png"); }), testing::HasSubstr("has no comma"));
}

TEST(Base64, EncodesTheExamplesOfRfc4648) {
  EXPECT_EQ(encodeBase64(""), "");
  EXPECT_EQ(encodeBase64("foob"), "Zm9vYg==");
  EXPECT_EQ(encodeBase64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(encodeBase64("foobar"), "Zm9vYmFy");
}

TEST(Base64, DecodesWhatItEncodesWithALineBreakAnywhere) {
  std::mt19937 random(1);
  for (std::string bytes; bytes.size() < 200; bytes.push_back(static_cast<char>(random()))) {
    std::string text = encodeBase64(bytes);
    EXPECT_EQ(decodeBase64(text), bytes);
    EXPECT_EQ(decodeBase64(text.insert(random() % (text.size() + 1), "\n")), bytes);
  }
}

TEST(Base64, ReadsEveryByteAlikeInEveryPlaceOfALongText) {
  for (int byte = 0; byte < 256; ++byte) {
    for (size_t place = 0; place < 32; ++place) {
      std::string text(40, 'A');
      text[place] = static_cast<char>(byte);
      // With a line for each group, no block of digits is whole.
      std::string lines;
      for (size_t at = 0; at < text.size(); at += 4) lines += text.substr(at, 4) + "\n";
      ASSERT_EQ(decodeBase64(text), decodeBase64(lines)) << byte << " at " << place;
    }
  }
}

}  // namespace
}  // namespace offstage
