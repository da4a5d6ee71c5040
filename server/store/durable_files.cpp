#include "server/store/durable_files.hpp"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>

#include "protocol/base/error.hpp"
#include "renderer/support/digest.hpp"
#include "server/base/hex_text.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftExtension = ".offstage-draft";

// Process ids repeat from one container to the next, so the name is random.
std::string newDraftName() { return randomHex(2).append(kDraftExtension); }

// Only its age tells a dead process's draft from one that another machine is writing.
void removeAbandonedDrafts(const fs::path& draftFolder) {
  const auto tooOld = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::error_code failure;
  for (const fs::directory_entry& draft : fs::directory_iterator(draftFolder, failure)) {
    if (draft.path().extension() != kDraftExtension) continue;
    if (draft.last_write_time(failure) < tooOld && !failure) fs::remove(draft, failure);
  }
}

// Makes its missing parents too.
void makeFolderDurably(const fs::path& folder) {
  std::error_code ignored;
  if (fs::exists(folder, ignored) || !folder.has_relative_path()) return;
  makeFolderDurably(folder.parent_path());
  if (::mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST) failInStore("make", errno);
  syncFolder(folder.parent_path());
}

}  // namespace

void failInStore(std::string_view verb, int errorNumber) {
  throw Error(ErrorCode::IoFailed, fmt::format("cannot {} the store (--store): {}", verb,
                                               std::generic_category().message(errorNumber)));
}

bool meansAbsent(int errorNumber) { return errorNumber == ENOENT || errorNumber == ENOTDIR; }

std::string tagOfContent(std::string_view bytes) { return toHash(renderer::digestOfBytes(bytes)); }

std::unique_ptr<StoredFile> StoredFile::open(const fs::path& path) {
  Handle file(std::fopen(path.c_str(), "re"));
  if (!file && meansAbsent(errno)) return nullptr;
  std::optional<FileStatus> status = file ? fileStatusOf(::fileno(file.get())) : std::nullopt;
  if (!status) failInStore("read", errno);
  if (!status->isRegular) return nullptr;
  return std::make_unique<StoredFile>(std::move(file), std::move(*status));
}

std::string StoredFile::read() const {
  std::string bytes(status_.size, '\0');
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) failInStore("read", errno);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) failInStore("read", errno);
  return bytes;
}

// It delegates so that the destructor runs if writing fails.
StoreDraft::StoreDraft(const fs::path& draftFolder, std::string_view bytes)
    : StoreDraft(draftFolder / newDraftName()) {
  makeFolderDurably(draftFolder);
  removeAbandonedDrafts(draftFolder);
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path_.c_str(), "wxe"));
  if (!file || (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) ||
      std::fflush(file.get()) != 0 || ::fsync(::fileno(file.get())) != 0) {
    failInStore("write to", errno);
  }
}

StoreDraft::~StoreDraft() { ::unlink(path_.c_str()); }

void StoreDraft::moveTo(const fs::path& target) const {
  makeFolderDurably(target.parent_path());
  if (::rename(path_.c_str(), target.c_str()) != 0) failInStore("write to", errno);
}

void syncFolder(const fs::path& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> open(::opendir(folder.c_str()), ::closedir);
  if (!open || ::fsync(::dirfd(open.get())) != 0) failInStore("write to", errno);
}

bool removeStoredFile(const fs::path& file) {
  if (::unlink(file.c_str()) != 0) {
    if (meansAbsent(errno)) return false;
    failInStore("write to", errno);
  }
  return true;
}

}  // namespace offstage::server
