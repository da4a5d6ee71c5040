#include "server/base/files/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "protocol/base/error.hpp"
#include "server/base/files/file_descriptor.hpp"

namespace offstage::server {
namespace {

// A wrong path is the user's mistake; anything else, such as a full disk, is the machine's fault.
ErrorCode codeOfErrno(int number) {
  switch (number) {
    case ENOENT:
      return ErrorCode::NotFound;
    case EACCES:
    case EEXIST:
    case EISDIR:
    case ELOOP:
    case ENAMETOOLONG:
    case ENOTDIR:
      return ErrorCode::BadRequest;
    default:
      return ErrorCode::IoFailed;
  }
}

[[noreturn]] void failTo(std::string_view verb, std::string_view name, int number = errno) {
  throw Error(codeOfErrno(number), fmt::format("cannot {} {}: {}", verb, quote(name),
                                               std::generic_category().message(number)));
}

void writeAll(int descriptor, std::string_view name, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) failTo("write", name);
    if (written > 0) bytes.remove_prefix(written);
  }
}

bool isOpenAs(const struct stat& file, int descriptor) {
  struct stat open{};
  return ::fstat(descriptor, &open) == 0 && open.st_dev == file.st_dev &&
         open.st_ino == file.st_ino;
}

FileBatch*& newestFileBatch() {
  static constinit FileBatch* newest = nullptr;
  return newest;
}

}  // namespace

void checkFileSize(int64_t size, std::string_view name, int64_t maxBytes) {
  if (size <= maxBytes) return;
  throw limitError(Limit::Body, fmt::format("{} has at least {} bytes; the limit is {} (<limit>)",
                                            quote(name), size, maxBytes));
}

std::string readAll(int descriptor, std::string_view name, int64_t maxBytes) {
  std::string bytes;
  if (struct stat file{}; ::fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) {
    checkFileSize(file.st_size, name, maxBytes);
    bytes.reserve(file.st_size);
  }
  std::array<char, 64 << 10> chunk;
  while (const ssize_t count = ::read(descriptor, chunk.data(), chunk.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) failTo("read", name);
    checkFileSize(std::ssize(bytes) + count, name, maxBytes);
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

std::string readFile(const std::string& path, int64_t maxBytes) {
  if (path == kStandardStream) return readAll(STDIN_FILENO, "standard input", maxBytes);
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid()) failTo("read", path);
  return readAll(file.get(), path, maxBytes);
}

void writeFile(const std::string& path, std::string_view bytes) {
  FileBatch batch;
  batch.write(path, bytes);
  batch.commit();
}

void writeStandardOutput(std::string_view bytes) {
  writeAll(STDOUT_FILENO, "standard output", bytes);
}

FileBatch::FileBatch() : older_(std::exchange(newestFileBatch(), this)) {}

FileBatch::~FileBatch() {
  removeDrafts();
  FileBatch** link = &newestFileBatch();
  while (*link != this) link = &(*link)->older_;
  *link = older_;
}

void FileBatch::removeEveryDraft() noexcept {
  for (const FileBatch* batch = newestFileBatch(); batch != nullptr; batch = batch->older_) {
    batch->removeDrafts();
  }
}

void FileBatch::removeDrafts() const noexcept {
  for (const Draft& draft : drafts_) ::unlink(draft.path.c_str());
}

void FileBatch::write(const std::string& path, std::string_view bytes) {
  if (path == kStandardStream) return writeStandardOutput(bytes);
  struct stat existing{};
  if (::stat(path.c_str(), &existing) != 0) return writeDraft(path, bytes, std::nullopt);
  // /dev/stdout may lead to a regular file that the shell has open.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (isOpenAs(existing, stream)) return writeAll(stream, path, bytes);
  }
  if (S_ISREG(existing.st_mode)) return writeDraft(path, bytes, existing.st_mode & ACCESSPERMS);
  const FileDescriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!device.valid()) failTo("write", path);
  writeAll(device.get(), path, bytes);
}

void FileBatch::commit() {
  for (; !drafts_.empty(); drafts_.pop_front()) {
    const Draft& draft = drafts_.front();
    if (::rename(draft.path.c_str(), draft.target.c_str()) != 0) failTo("write", draft.target);
  }
}

void FileBatch::writeDraft(const std::string& path, std::string_view bytes,
                           std::optional<mode_t> mode) {
  std::error_code failure;
  // A symbolic link stays one: what it points to is replaced.
  const auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path), failure);
  if (!failure) std::filesystem::create_directories(target.parent_path(), failure);
  if (failure) failTo("write", path, failure.value());

  const auto draft = target.parent_path() /
                     fmt::format(".offstage-{:x}-{}", std::random_device()(), drafts_.size());
  drafts_.push_back({draft, target});  // First, so that a crash at any moment finds it.
  FileDescriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.valid()) {
    const int number = errno;
    drafts_.pop_back();
    failTo("write", path, number);
  }
  if (mode) ::fchmod(file.get(), *mode);
  writeAll(file.get(), path, bytes);
  if (::close(file.release()) != 0) failTo("write", path);
}

}  // namespace offstage::server
