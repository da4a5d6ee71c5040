#include "server/sources/asset_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>

#include "protocol/base/error.hpp"
#include "server/base/file_descriptor.hpp"
#include "server/base/files.hpp"
#include "server/store/file_status.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void forbidAsset(std::string_view src, std::string_view reason) {
  throw Error(ErrorCode::AssetForbidden, fmt::format("{} {}", quote(src), reason));
}

[[noreturn]] void forbidEscape(std::string_view src) {
  forbidAsset(src, "leads out of the asset folder; give a relative path that stays inside it");
}

[[noreturn]] void failToOpenAsset(std::string_view src, int number) {
  if (number == EACCES) forbidAsset(src, "may not be read: permission denied");
  throw Error(ErrorCode::AssetNotFound,
              fmt::format("cannot open {} in the asset folder: {}", quote(src),
                          std::generic_category().message(number)));
}

fs::path relativePathOf(std::string_view src) {
  if (src.find('\0') != std::string_view::npos) {
    forbidAsset(src, "holds a NUL character, which no file name does");
  }
  if (src.size() >= PATH_MAX) {
    throw Error(ErrorCode::AssetNotFound,
                fmt::format("{} is too long for a file name; inline data needs a prefix such as "
                            "\"data:image/png;base64,\"",
                            quote(src)));
  }
  fs::path path = fs::path(src).lexically_normal();
  if (path.is_absolute() || (!path.empty() && *path.begin() == "..")) forbidEscape(src);
  return path;
}

// Follows links and holds on to the file they end at, without opening it as a device or a pipe.
FileDescriptor pin(const fs::path& path) {
  return FileDescriptor(::open(path.c_str(), O_PATH | O_CLOEXEC));
}

fs::path linkTo(const FileDescriptor& file) { return fmt::format("/proc/self/fd/{}", file.get()); }

bool liesUnder(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

// The kernel says where the pinned file really is, so no link can be swapped after the check.
FileDescriptor pinUnder(const fs::path& root, const fs::path& relative, std::string_view src) {
  const FileDescriptor folder = pin(root);
  if (!folder.valid()) failToOpenAsset(src, errno);
  const fs::path realRoot = fs::read_symlink(linkTo(folder));
  const fs::path path = realRoot / relative;
  FileDescriptor file = pin(path);
  if (!file.valid()) {
    const int number = errno;
    // Behind a link that leads out, missing files and present ones get the same answer.
    std::error_code failure;
    const fs::path reached = fs::weakly_canonical(path, failure);
    if (!failure && !liesUnder(reached, realRoot)) forbidEscape(src);
    failToOpenAsset(src, number);
  }
  if (!liesUnder(fs::read_symlink(linkTo(file)), realRoot)) forbidEscape(src);
  return file;
}

std::string readPinned(const FileDescriptor& pinned, std::string_view src, int64_t maxBytes) {
  const FileDescriptor file(::open(linkTo(pinned).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid()) failToOpenAsset(src, errno);
  return readAll(file.get(), src, maxBytes);
}

}  // namespace

renderer::AssetPtr AssetFolder::read(std::string_view path) {
  const fs::path relative = relativePathOf(path);
  const std::string src = source_.empty() ? std::string(path) : fmt::format("{}:{}", source_, path);
  if (root_.empty()) {
    throw Error(ErrorCode::AssetNotFound,
                fmt::format("{} names a file, but there is no asset folder (--assets); upload it "
                            "as a part, or use store:NAME or a data: URI",
                            quote(src)));
  }
  const FileDescriptor pinned = pinUnder(root_, relative, src);
  const std::optional<FileStatus> file = fileStatusOf(pinned.get());
  if (!file) failToOpenAsset(src, errno);
  if (!file->isRegular) forbidAsset(src, "is not a regular file");

  return cache_.get(src, file->version, [&] { return readPinned(pinned, src, maxBytes_); });
}

}  // namespace offstage::server
