#include "renderer/assets/asset_loader.hpp"

#include <gmock/gmock.h>

#include "tests/error_of.hpp"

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
    EXPECT_THAT(failureOf([&] { loadOnce(uri); }), testing::HasSubstr("not base64")) << uri;
  }
  EXPECT_THAT(failureOf([] { loadOnce("data:image/png"); }), testing::HasSubstr("has no comma"));
}

}  // namespace
}  // namespace offstage
