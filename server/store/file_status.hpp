#pragma once

#include <cstdint>
#include <ctime>
#include <optional>

#include "server/store/version.hpp"

namespace offstage::server {

struct FileStatus {
  bool isRegular = false;
  int64_t size = 0;
  std::time_t modified = 0;
  // Absent for a file that changed just now. File times are coarse, so it could change again and
  // look the same.
  std::optional<Version> version;
};

// Of an open file. Absent on failure, with the cause in errno.
std::optional<FileStatus> fileStatusOf(int descriptor);

}  // namespace offstage::server
