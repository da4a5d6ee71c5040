#include "server/store/disk_store.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/end_to_end/harness/process.hpp"
#include "tests/end_to_end/harness/temp_folder.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

class DiskStoreTest : public testing::Test {
 protected:
  std::optional<std::string> contentOf(const BlobKey& key) const {
    const std::unique_ptr<Blob> blob = store.open(key);
    return blob ? std::optional(blob->read()) : std::nullopt;
  }

  TempFolder folder;
  DiskStore store{folder.path()};
};

TEST_F(DiskStoreTest, CollectionsHaveNamesOfTheirOwn) {
  EXPECT_TRUE(store.put({Collection::Assets, "a"}, "picture").value().isNew);
  EXPECT_TRUE(store.put({Collection::Templates, "a"}, "document").value().isNew);
  EXPECT_TRUE(store.remove({Collection::Templates, "a"}));
  EXPECT_EQ(contentOf({Collection::Assets, "a"}), "picture");
  EXPECT_EQ(contentOf({Collection::Templates, "a"}), std::nullopt);
}

TEST_F(DiskStoreTest, AKillInMidWriteLosesNothingAndShowsNoPart) {
  store.put({Collection::Assets, "kept"}, "picture");
  for (const char* name : {"kept", "new"}) {
    const pid_t writer = ::fork();
    if (writer == 0) {
      // The kernel ends the process when a write reaches this size.
      const rlimit size{100'000, 100'000};
      const rlimit none{};
      ::setrlimit(RLIMIT_FSIZE, &size);
      ::setrlimit(RLIMIT_CORE, &none);
      std::signal(SIGXFSZ, SIG_DFL);
      store.put({Collection::Assets, name}, std::string(1 << 20, 'x'));
      ::_exit(0);
    }
    int status = 0;
    ::waitpid(writer, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status));
  }
  std::vector<uintmax_t> drafts;
  for (const auto& draft : std::filesystem::directory_iterator(folder / "drafts")) {
    drafts.push_back(draft.file_size());
  }
  EXPECT_THAT(drafts, testing::ElementsAre(100'000, 100'000));
  EXPECT_EQ(store.list(Collection::Assets, "").size(), 1);
  EXPECT_EQ(contentOf({Collection::Assets, "kept"}), "picture");
}

TEST_F(DiskStoreTest, TakesEveryAllowedName) {
  const std::vector<std::string> names{"-", "A", "a", "a/b", "a/b/c..@_", std::string(255, 'z')};
  for (const std::string& name : names) store.put({Collection::Assets, name}, name);
  folder.write("assets/.nfs0001", "not ours");
  std::vector<std::string> listed;
  for (const StoreEntry& entry : store.list(Collection::Assets, "")) {
    EXPECT_EQ(contentOf({Collection::Assets, entry.name}), entry.name);
    listed.push_back(entry.name);
  }
  EXPECT_EQ(listed, names);
}

TEST_F(DiskStoreTest, RefusesEveryOtherName) {
  for (const std::string& name :
       std::vector<std::string>{"", "/a", "a/", "a//b", ".a", "..", "a/../b", "a/.b", "a b", "a+b",
                                "a\\b", "é", std::string("a\0b", 3), std::string(256, 'z')}) {
    EXPECT_EQ(errorOf([&] { return BlobKey(Collection::Assets, name); }).code,
              ErrorCode::BadRequest);
  }
}

TEST_F(DiskStoreTest, AnOpenFileKeepsItsVersion) {
  store.put({Collection::Assets, "a"}, "old");
  const std::unique_ptr<Blob> file = store.open({Collection::Assets, "a"});
  store.put({Collection::Assets, "a"}, "newer");
  EXPECT_EQ(file->read(), "old");
}

TEST_F(DiskStoreTest, KeepsEachCollectionInOneFlatFolder) {
  store.put({Collection::Assets, "brand/logo.png"}, "picture");
  store.put({Collection::Assets, "other"}, "");
  store.put({Collection::Templates, "brand/card"}, "document");
  EXPECT_EQ(folder.read("assets/brand+logo.png"), "picture");
  EXPECT_EQ(folder.read("templates/brand+card"), "document");
  const std::vector<StoreEntry> entries = store.list(Collection::Assets, "brand/");
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].name, "brand/logo.png");
  EXPECT_EQ(entries[0].size, 7);
}

TEST_F(DiskStoreTest, AVersionIsSharedByServersAndEndsWithItsContent) {
  const BlobKey key(Collection::Assets, "a");
  store.put(key, "old");
  std::optional<Version> old;
  waitUntil("the blob has a version",
            [&] { return (old = store.open(key)->version()).has_value(); });
  DiskStore other(folder.path());
  EXPECT_EQ(other.open(key)->version(), old);
  other.put(key, "new");
  EXPECT_NE(store.open(key)->version(), old);
}

TEST_F(DiskStoreTest, ChangesOnlyWhatIsExpected) {
  const BlobKey key(Collection::Assets, "a");
  EXPECT_FALSE(store.put(key, "x", Expected::tagged("")));
  const std::string tag = store.put(key, "old", Expected::nothing()).value().tag;
  EXPECT_EQ(store.open(key)->tag(), tag);
  EXPECT_FALSE(store.put(key, "x", Expected::nothing()));
  EXPECT_FALSE(store.put(key, "new", Expected::tagged(tag)).value().isNew);
  EXPECT_FALSE(store.put(key, "x", Expected::tagged(tag)));
  EXPECT_FALSE(store.remove(key, Expected::tagged(tag)));
  EXPECT_EQ(contentOf(key), "new");
  EXPECT_TRUE(std::filesystem::is_empty(folder / "drafts"));
  EXPECT_TRUE(store.remove(key, Expected::tagged(store.open(key)->tag())));
}

TEST_F(DiskStoreTest, WithoutItsLockRefusesOnlyConditionalChanges) {
  folder.write("offstage-store-lock/in the way", "");
  const BlobKey key(Collection::Assets, "a");
  EXPECT_THAT(errorOf([&] { store.put(key, "x", Expected::nothing()); }).detail,
              HasSubstr("cannot lock"));
  EXPECT_TRUE(store.put(key, "x").value().isNew);
  EXPECT_TRUE(store.remove(key));
}

TEST_F(DiskStoreTest, ClearsAwayOnlyItsOwnOldDrafts) {
  using namespace std::filesystem;
  const auto yesterday = file_time_type::clock::now() - std::chrono::hours(24);
  last_write_time(folder.write("drafts/old.offstage-draft", ""), yesterday);
  last_write_time(folder.write("drafts/novel.txt", ""), yesterday);
  folder.write("drafts/busy.offstage-draft", "");
  store.put({Collection::Assets, "a"}, "x");
  EXPECT_FALSE(folder.has("drafts/old.offstage-draft"));
  EXPECT_TRUE(folder.has("drafts/novel.txt") && folder.has("drafts/busy.offstage-draft"));
}

TEST_F(DiskStoreTest, LeavesAnUnknownFormatAlone) {
  store.put({Collection::Assets, "a"}, "x");
  EXPECT_EQ(folder.read("offstage-store-format"), "1\n");
  for (const char* format : {"2\n", "", "one"}) {
    folder.write("offstage-store-format", format);
    EXPECT_THAT(errorOf([&] { store.put({Collection::Assets, "a"}, "y"); }).detail,
                HasSubstr("format"));
    EXPECT_THAT(errorOf([&] { store.remove({Collection::Assets, "a"}); }).detail,
                HasSubstr("format"));
    EXPECT_THAT(errorOf([&] { store.list(Collection::Assets, ""); }).detail, HasSubstr("format"));
  }
  folder.write("offstage-store-format", "1\r\n");
  EXPECT_EQ(contentOf({Collection::Assets, "a"}), "x");
}

}  // namespace
}  // namespace offstage
