#include "server/store/file_status.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <ctime>

namespace offstage::server {

std::optional<FileStatus> fileStatusOf(int descriptor) {
  constexpr time_t kCoarsestFileClockSeconds = 2;
  struct stat file{};
  if (::fstat(descriptor, &file) != 0) return std::nullopt;
  FileStatus status{S_ISREG(file.st_mode), file.st_size, file.st_mtime};
  if (std::time(nullptr) - file.st_ctim.tv_sec > kCoarsestFileClockSeconds) {
    status.version = Version{fmt::format(
        "{:x}-{:x}-{:x}-{:x}.{:x}-{:x}.{:x}", file.st_dev, file.st_ino, file.st_size,
        file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec)};
  }
  return status;
}

}  // namespace offstage::server
