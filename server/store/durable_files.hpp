#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/store/file_status.hpp"
#include "server/store/store.hpp"

// Reads and writes the files of a DiskStore. A change to a name survives a power cut once its
// folder has been synced. Failures are IoFailed, and never show a path.
namespace offstage::server {

[[noreturn]] void failInStore(std::string_view verb, int errorNumber);
bool meansAbsent(int errorNumber);

// A hash, so it needs no record of its own, and a copy of the folder has the same tags.
std::string tagOfContent(std::string_view bytes);

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// Holds its file open, which keeps the content if the file is replaced or removed.
class StoredFile : public Blob {
 public:
  using Handle = std::unique_ptr<std::FILE, FileCloser>;

  // Null if there is no regular file at `path`.
  static std::unique_ptr<StoredFile> open(const std::filesystem::path& path);

  StoredFile(Handle file, FileStatus status) : file_(std::move(file)), status_(std::move(status)) {}

  int64_t size() const override { return status_.size; }
  std::optional<Version> version() const override { return status_.version; }
  std::string tag() const override { return tagOfContent(read()); }
  std::time_t modified() const override { return status_.modified; }
  std::string read() const override;

 private:
  Handle file_;
  FileStatus status_;
};

// Bytes that are wholly on the disk, but not yet under their name. Unless moved, they are
// removed with this object, or by a later draft if the process is killed first.
class StoreDraft {
 public:
  StoreDraft(const std::filesystem::path& draftFolder, std::string_view bytes);
  StoreDraft(const StoreDraft&) = delete;
  StoreDraft& operator=(const StoreDraft&) = delete;
  ~StoreDraft();

  // Takes the place of `target` in one step.
  void moveTo(const std::filesystem::path& target) const;

 private:
  explicit StoreDraft(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// A file's name is part of its folder, and reaches the disk only with that.
void syncFolder(const std::filesystem::path& folder);

// False if there was no such file.
bool removeStoredFile(const std::filesystem::path& file);

}  // namespace offstage::server
