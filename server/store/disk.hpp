#pragma once

#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// The store's dealings with the disk. What a function here has changed when it returns survives a
// power cut. Failures are IoFailed, and never show a path.
namespace offstage::server {

[[noreturn]] void failInStore(std::string_view verb, int errorNumber);
bool meansAbsent(int errorNumber);

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// One version of a file. It stays readable if the file is replaced or removed.
class StoredFile {
 public:
  // Absent if there is no regular file at `path`.
  static std::optional<StoredFile> open(const std::filesystem::path& path);

  const struct stat& status() const { return status_; }
  std::string read() const;

 private:
  StoredFile() = default;

  std::unique_ptr<std::FILE, FileCloser> file_;
  struct stat status_ {};
};

// Bytes that are wholly on the disk, but not yet under their name. Unless published, they go with
// this object; if the process is killed first, a later draft clears them away.
class StoreDraft {
 public:
  StoreDraft(const std::filesystem::path& draftFolder, std::string_view bytes);
  StoreDraft(const StoreDraft&) = delete;
  StoreDraft& operator=(const StoreDraft&) = delete;
  ~StoreDraft();

  // Takes the place of `target` in one step.
  void publishAs(const std::filesystem::path& target) const;

 private:
  explicit StoreDraft(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// With the folders on the way to it.
void makeFolderDurably(const std::filesystem::path& folder);

// False if there was no such file.
bool removeDurably(const std::filesystem::path& file);

}  // namespace offstage::server
