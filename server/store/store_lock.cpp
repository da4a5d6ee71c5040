#include "server/store/store_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "server/store/durable_files.hpp"

namespace offstage::server {
namespace {

// NFS locks only a file that is open for writing. A local one that another user made may be
// read-only to us, and can be locked all the same.
int openLockFile(const std::filesystem::path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor >= 0 || errno != EACCES) return descriptor;
  return ::open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
}

}  // namespace

StoreLock::StoreLock(const std::filesystem::path& file) : file_(openLockFile(file)) {
  if (!file_.valid()) {
    failure_ = errno;
    return;
  }
  do {
    failure_ = ::flock(file_.get(), LOCK_EX) == 0 ? 0 : errno;
  } while (failure_ == EINTR);
}

void StoreLock::checkHeld() const {
  if (failure_ != 0) failInStore("lock", failure_);
}

}  // namespace offstage::server
