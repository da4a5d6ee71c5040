#include "server/sources/asset_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <climits>
#include <system_error>

#include "protocol/base/error.hpp"
#include "server/base/files/file_descriptor.hpp"
#include "server/base/files/files.hpp"
#include "server/base/files/lies_under.hpp"
#include "server/store/file_status.hpp"

namespace offstage::server {
namespace {

namespace fs = std::filesystem;

// What messages call a file, and the folder that it is looked for in.
struct ShownFile {
  std::string src;
  std::string folder;
};

[[noreturn]] void forbidAsset(std::string_view src, std::string_view reason) {
  throw Error(ErrorCode::AssetForbidden, fmt::format("{} {}", quote(src), reason));
}

[[noreturn]] void forbidEscape(const ShownFile& shown) {
  forbidAsset(shown.src, fmt::format("leads out of {}; give a relative path that stays inside it",
                                     shown.folder));
}

[[noreturn]] void failToOpenAsset(const ShownFile& shown, int number) {
  if (number == EACCES) forbidAsset(shown.src, "may not be read: permission denied");
  throw Error(ErrorCode::AssetNotFound,
              fmt::format("cannot open {} in {}: {}", quote(shown.src), shown.folder,
                          std::generic_category().message(number)));
}

fs::path relativePathOf(std::string_view src, const ShownFile& shown) {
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
  if (path.is_absolute() || (!path.empty() && *path.begin() == "..")) forbidEscape(shown);
  return path;
}

// Follows links and holds on to the file they end at, without opening it as a device or a pipe.
FileDescriptor pin(const fs::path& path) {
  return FileDescriptor(::open(path.c_str(), O_PATH | O_CLOEXEC));
}

fs::path linkTo(const FileDescriptor& file) { return fmt::format("/proc/self/fd/{}", file.get()); }

// The kernel says where the pinned file really is, so no link can be swapped after the check.
FileDescriptor pinUnder(const fs::path& root, const fs::path& relative, const ShownFile& shown) {
  const FileDescriptor folder = pin(root);
  if (!folder.valid()) failToOpenAsset(shown, errno);
  const fs::path realRoot = fs::read_symlink(linkTo(folder));
  const fs::path path = realRoot / relative;
  FileDescriptor file = pin(path);
  if (!file.valid()) {
    const int number = errno;
    // Behind a link that leads out, missing files and present ones get the same answer.
    std::error_code failure;
    const fs::path reached = fs::weakly_canonical(path, failure);
    if (!failure && !liesUnder(reached, realRoot)) forbidEscape(shown);
    failToOpenAsset(shown, number);
  }
  if (!liesUnder(fs::read_symlink(linkTo(file)), realRoot)) forbidEscape(shown);
  return file;
}

// A path that passes no link cannot lead out, and that takes fewer calls to see. The result may
// itself be a link, and is not valid if a step fails.
FileDescriptor pinWithoutLinks(const fs::path& root, const fs::path& relative) {
  FileDescriptor reached = pin(root);
  for (const fs::path& step : relative) {
    if (!reached.valid()) break;
    reached =
        FileDescriptor(::openat(reached.get(), step.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  }
  return reached;
}

std::string readPinned(const FileDescriptor& pinned, const ShownFile& shown, int64_t maxBytes) {
  const FileDescriptor file(::open(linkTo(pinned).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid()) failToOpenAsset(shown, errno);
  return readAll(file.get(), shown.src, maxBytes);
}

}  // namespace

renderer::AssetPtr AssetFolder::read(std::string_view path) {
  const ShownFile shown = source_.empty() ? ShownFile{std::string(path), "the asset folder"}
                                          : ShownFile{fmt::format("{}:{}", source_, path),
                                                      "the source " + quote(source_)};
  const std::string& src = shown.src;
  const fs::path relative = relativePathOf(path, shown);
  if (root_.empty()) {
    throw Error(ErrorCode::AssetNotFound,
                fmt::format("{} names a file, but there is no asset folder (--assets); upload it "
                            "as a part, or use store:NAME or a data: URI",
                            quote(src)));
  }
  FileDescriptor pinned = pinWithoutLinks(root_, relative);
  std::optional<FileStatus> file = fileStatusOf(pinned.get());
  if (!file || !file->isRegular) {
    pinned = pinUnder(root_, relative, shown);
    file = fileStatusOf(pinned.get());
  }
  if (!file) failToOpenAsset(shown, errno);
  if (!file->isRegular) forbidAsset(src, "is not a regular file");

  return cache_.get(src, file->version, [&] { return readPinned(pinned, shown, maxBytes_); });
}

}  // namespace offstage::server
