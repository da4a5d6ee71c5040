#include "server/sources/asset_folder.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/end_to_end/harness/process.hpp"
#include "tests/end_to_end/harness/temp_folder.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class AssetFolderTest : public testing::Test {
 protected:
  AssetFolderTest() {
    folder.write("assets/icons/a.txt", "inside");
    folder.write("assets-private/b.txt", "outside");
  }

  ErrorCode refusalOf(std::string_view src) {
    const Error error = errorOf([&] { assets.read(src); });
    EXPECT_THAT(error.detail, Not(HasSubstr(folder.path().string())));
    return error.code;
  }

  TempFolder folder;
  FileCache cache{1 << 20};
  AssetFolder assets{folder / "assets", 10, cache};
};

TEST_F(AssetFolderTest, ReadsPathsAndLinksThatStayInside) {
  fs::create_symlink("icons/a.txt", folder / "assets/relative");
  fs::create_symlink(folder / "assets/icons", folder / "assets/absolute");
  for (const char* src :
       {"icons/a.txt", "./icons//a.txt", "icons/../icons/a.txt", "relative", "absolute/a.txt"}) {
    EXPECT_EQ(assets.read(src)->bytes, "inside") << src;
  }
}

TEST_F(AssetFolderTest, TheFolderItselfMayBeALink) {
  fs::create_symlink("assets", folder / "current");
  EXPECT_EQ(AssetFolder(folder / "current/", 10, cache).read("icons/a.txt")->bytes, "inside");
}

TEST_F(AssetFolderTest, RefusesEveryWayOut) {
  fs::create_symlink("../assets-private/b.txt", folder / "assets/file");
  fs::create_symlink(folder / "assets-private", folder / "assets/door");
  for (const char* src :
       {"../assets-private/b.txt", "icons/../../assets-private/b.txt", "..",
        "../assets/icons/a.txt", "../missing", "file", "door/b.txt", "door/missing"}) {
    EXPECT_EQ(refusalOf(src), ErrorCode::AssetForbidden) << src;
  }
  EXPECT_EQ(errorOf([&] { assets.read(folder / "assets/icons/a.txt"); }).code,
            ErrorCode::AssetForbidden);
}

TEST_F(AssetFolderTest, ReadsOnlyRegularFilesWithinTheLimit) {
  ASSERT_EQ(::mkfifo((folder / "assets/pipe").c_str(), 0600), 0);
  EXPECT_EQ(refusalOf("pipe"), ErrorCode::AssetForbidden);
  EXPECT_EQ(refusalOf("icons"), ErrorCode::AssetForbidden);
  folder.write("assets/ten", "0123456789");
  folder.write("assets/eleven", "0123456789a");
  EXPECT_EQ(assets.read("ten")->bytes.size(), 10);
  EXPECT_EQ(refusalOf("eleven"), ErrorCode::LimitExceeded);
}

TEST_F(AssetFolderTest, SaysWhyANameCannotBeRead) {
  using namespace std::string_view_literals;
  fs::create_symlink("loop", folder / "assets/loop");
  EXPECT_EQ(refusalOf("missing"), ErrorCode::AssetNotFound);
  EXPECT_EQ(refusalOf("loop"), ErrorCode::AssetNotFound);
  EXPECT_EQ(refusalOf(std::string(5000, 'a')), ErrorCode::AssetNotFound);
  EXPECT_EQ(refusalOf("icons/a.txt\0.png"sv), ErrorCode::AssetForbidden);
  EXPECT_THAT(errorOf([&] { AssetFolder({}, 10, cache).read("a.png"); }).detail,
              HasSubstr("--assets"));
}

TEST_F(AssetFolderTest, SeesARewriteOfTheSameSizeAtOnce) {
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    folder.write("assets/letter", std::string(1, letter));
    EXPECT_EQ(assets.read("letter")->bytes, std::string(1, letter));
  }
}

TEST_F(AssetFolderTest, CachesASettledFileUntilItChanges) {
  const std::string path = folder / "assets/icons/a.txt";
  waitUntil("the file is cached", [&] {
    const AssetPtr first = assets.read("icons/a.txt");
    return first == assets.read("icons/a.txt");
  });
  // As `cp -p` does: the size and the time of modification stay.
  const auto modified = fs::last_write_time(path);
  folder.write("assets/icons/a.txt", "INSIDE");
  fs::last_write_time(path, modified);
  EXPECT_EQ(assets.read("icons/a.txt")->bytes, "INSIDE");
}

}  // namespace
}  // namespace offstage
