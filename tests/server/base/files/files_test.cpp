#include "server/base/files/files.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "tests/end_to_end/harness/temp_folder.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

namespace fs = std::filesystem;

TEST(Files, WritingMakesFoldersAndKeepsLinksAndPermissions) {
  const TempFolder folder;
  writeFile(folder / "a/b/file", "first");
  fs::permissions(folder / "a/b/file", fs::perms(0640));
  fs::create_symlink("a/b/file", folder / "link");
  writeFile(folder / "link", "second");
  EXPECT_EQ(folder.read("a/b/file"), "second");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(folder / "a/b/file").permissions(), fs::perms(0640));
}

TEST(Files, AWriteThatFailsHalfWayLeavesOnlyTheOldFile) {
  const TempFolder folder;
  const std::string path = folder.write("file", "old");
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const Error error = errorOf([&] { writeFile(path, std::string(200, 'x')); });
  ::setrlimit(RLIMIT_FSIZE, &usual);

  EXPECT_EQ(error.code, ErrorCode::IoFailed);
  EXPECT_EQ(folder.read("file"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()), 1);
}

TEST(Files, ABatchPutsItsFilesInPlaceInOrder) {
  const TempFolder folder;
  FileBatch batch;
  for (const char* name : {"page", "blocked", "atlas"}) batch.write(folder / name, name);
  folder.write("blocked/now a folder", "");
  EXPECT_THROW(batch.commit(), Error);
  EXPECT_TRUE(folder.has("page"));
  EXPECT_FALSE(folder.has("atlas"));
}

TEST(Files, AWrongPathIsTheUsersMistake) {
  const TempFolder folder;
  const std::string file = folder.write("file", "");
  EXPECT_EQ(errorOf([&] { writeFile(file + "/below", ""); }).code, ErrorCode::BadRequest);
  EXPECT_EQ(errorOf([&] { readFile(folder / "missing", 10); }).code, ErrorCode::NotFound);
}

TEST(Files, AnEndlessInputStopsAtTheLimit) {
  EXPECT_EQ(errorOf([] { readFile("/dev/zero", 1 << 20); }).code, ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace offstage
