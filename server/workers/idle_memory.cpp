#include "server/workers/idle_memory.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>

#include "server/base/files/file_descriptor.hpp"
#include "server/workers/resident_memory.hpp"

namespace offstage::server {

void giveBackMemoryIfIdle(int socket, int64_t maxIdleMemory, const IdlePauses& pauses) {
  pollfd nextJob{.fd = socket, .events = POLLIN};
  if (::poll(&nextJob, 1, pauses.overLimitMs) != 0) return;
  const FileDescriptor memory(::open("/proc/self/statm", O_RDONLY | O_CLOEXEC));
  if (residentBytesIn(memory.get()) > maxIdleMemory ||
      ::poll(&nextJob, 1, pauses.withinLimitMs - pauses.overLimitMs) == 0) {
    ::malloc_trim(0);
  }
}

}  // namespace offstage::server
