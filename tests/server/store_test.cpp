#include "server/store/store.hpp"

#include <gmock/gmock.h>

#include "tests/end_to_end/harness/temp_folder.hpp"
#include "tests/server/error_of.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

class StoreTest : public testing::Test {
 protected:
  TempFolder folder;
  const Store store{folder.path()};
};

TEST_F(StoreTest, ShelvesHaveNamesOfTheirOwn) {
  EXPECT_TRUE(store.put(Shelf::Assets, "a", "picture"));
  EXPECT_TRUE(store.put(Shelf::Templates, "a", "document"));
  EXPECT_TRUE(store.remove(Shelf::Templates, "a"));
  EXPECT_EQ(store.get(Shelf::Assets, "a"), "picture");
  EXPECT_EQ(store.get(Shelf::Templates, "a"), std::nullopt);
}

TEST_F(StoreTest, TakesEveryAllowedName) {
  const std::vector<std::string> names{"-", "A", "a", "a/b", "a/b/c..@_", std::string(255, 'z')};
  for (const std::string& name : names) store.put(Shelf::Assets, name, name);
  folder.write("assets/.nfs0001", "not ours");
  std::vector<std::string> listed;
  for (const StoreEntry& entry : store.list(Shelf::Assets)) {
    EXPECT_EQ(store.get(Shelf::Assets, entry.name), entry.name);
    listed.push_back(entry.name);
  }
  EXPECT_EQ(listed, names);
}

TEST_F(StoreTest, RefusesEveryOtherName) {
  for (const std::string& name :
       std::vector<std::string>{"", "/a", "a/", "a//b", ".a", "..", "a/../b", "a/.b", "a b", "a+b",
                                "a\\b", "é", std::string("a\0b", 3), std::string(256, 'z')}) {
    EXPECT_EQ(errorOf([&] { store.put(Shelf::Assets, name, "x"); }).code, ErrorCode::BadRequest);
    EXPECT_EQ(errorOf([&] { store.get(Shelf::Assets, name); }).code, ErrorCode::BadRequest);
    EXPECT_EQ(errorOf([&] { store.remove(Shelf::Assets, name); }).code, ErrorCode::BadRequest);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(StoreTest, AnOpenFileKeepsItsVersion) {
  store.put(Shelf::Assets, "a", "old");
  const std::optional<StoredFile> file = store.open(Shelf::Assets, "a");
  store.put(Shelf::Assets, "a", "newer");
  EXPECT_EQ(file->read(), "old");
}

TEST_F(StoreTest, ClearsAwayOnlyItsOwnOldDrafts) {
  using namespace std::filesystem;
  const auto yesterday = file_time_type::clock::now() - std::chrono::hours(24);
  last_write_time(folder.write("drafts/old.offstage-draft", ""), yesterday);
  last_write_time(folder.write("drafts/novel.txt", ""), yesterday);
  folder.write("drafts/busy.offstage-draft", "");
  store.put(Shelf::Assets, "a", "x");
  EXPECT_FALSE(folder.has("drafts/old.offstage-draft"));
  EXPECT_TRUE(folder.has("drafts/novel.txt") && folder.has("drafts/busy.offstage-draft"));
}

TEST_F(StoreTest, LeavesAnUnknownFormatAlone) {
  store.put(Shelf::Assets, "a", "x");
  EXPECT_EQ(folder.read("offstage-store-format"), "1\n");
  for (const char* format : {"2\n", "", "one"}) {
    folder.write("offstage-store-format", format);
    EXPECT_THAT(errorOf([&] { store.put(Shelf::Assets, "a", "y"); }).detail, HasSubstr("format"));
    EXPECT_THAT(errorOf([&] { store.remove(Shelf::Assets, "a"); }).detail, HasSubstr("format"));
    EXPECT_THAT(errorOf([&] { store.list(Shelf::Assets); }).detail, HasSubstr("format"));
  }
  folder.write("offstage-store-format", "1\r\n");
  EXPECT_EQ(store.get(Shelf::Assets, "a"), "x");
}

}  // namespace
}  // namespace offstage
