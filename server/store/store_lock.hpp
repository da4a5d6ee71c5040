#pragma once

#include <filesystem>

#include "server/base/files/file_descriptor.hpp"

namespace offstage::server {

// Keeps out every other process, and thread, that locks the same file. The kernel releases it if
// this process is killed. Where there can be no lock, as on some network file systems, it holds
// none, so that changes without a condition still work there.
class StoreLock {
 public:
  // Makes the file if need be, and waits for its turn.
  explicit StoreLock(const std::filesystem::path& file);

  // Throws IoFailed unless the lock is held.
  void checkHeld() const;

 private:
  FileDescriptor file_;
  int failure_ = 0;  // An errno.
};

}  // namespace offstage::server
