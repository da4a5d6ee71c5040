#include "server/cli/batch/destination.hpp"

#include <gtest/gtest.h>

#include "tests/end_to_end/harness/temp_folder.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

TEST(Destination, AFilesExtensionSetsTheFormat) {
  EXPECT_EQ(Destination("a.PNG", {"a.json"}).format(), ImageFormat::Png);
  EXPECT_EQ(Destination("v1.2/a.jpeg", {"a.json"}).format(), ImageFormat::Jpeg);
  EXPECT_EQ(Destination("a.WebP", {"a.json"}).format(), ImageFormat::Webp);
  EXPECT_EQ(Destination("-", {"a.json"}).format(), std::nullopt);
  EXPECT_EQ(Destination("picture", {"a.json"}).pathFor("a.json", ImageFormat::Png), "picture");
}

TEST(Destination, InAFolderTheDocumentGivesTheName) {
  const TempFolder folder;
  EXPECT_EQ(Destination(folder.path(), {"-"}).pathFor("-", ImageFormat::Png), folder / "stdin.png");
  EXPECT_EQ(Destination("out/", {"x/a.b.json"}).pathFor("x/a.b.json", ImageFormat::Jpeg),
            "out/a.b.jpg");
  EXPECT_EQ(Destination("v1.2", {"a.json", "b.json"}).pathFor("b.json", ImageFormat::Png),
            "v1.2/b.png");
}

TEST(Destination, AFileNameMayHaveOnePlaceForTheFramesNumber) {
  const auto seventh = [](const char* output) {
    return Destination(output, {"a.json"}).pathFor("a.json", ImageFormat::Png, 7);
  };
  EXPECT_EQ(seventh("f%d.png"), "f7.png");
  EXPECT_EQ(seventh("%d/f%04d.png"), "%d/f0007.png");
  EXPECT_EQ(seventh("%3d-100%.png"), "007-100%.png");
  EXPECT_EQ(seventh("my%20doc-50%%d.png"), "my%20doc-50%d.png");
  EXPECT_EQ(seventh("%d/"), "%d/a-0007.png");
  EXPECT_EQ(errorOf([&] { seventh("%d-%d.png"); }).code, ErrorCode::BadRequest);
}

TEST(Destination, TwoDocumentsNeverShareAFile) {
  for (const char* output : {"both.png", "frame-%d", "-", "/dev/stdout"}) {
    EXPECT_EQ(errorOf([&] { Destination(output, {"a.json", "b.json"}).format(); }).code,
              ErrorCode::BadRequest);
  }
  EXPECT_EQ(errorOf([] { Destination("out/", {"a/x.json", "b/x.json"}).format(); }).code,
            ErrorCode::BadRequest);
}

}  // namespace
}  // namespace offstage
