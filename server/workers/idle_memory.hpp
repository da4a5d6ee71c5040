#pragma once

#include <cstdint>

namespace offstage::server {

// How long a worker waits for a job before it gives memory back.
struct IdlePauses {
  int overLimitMs = 1000;  // Short, or the server would replace the worker first.
  int withinLimitMs = 10'000;
};

// Freed memory makes the next job faster, but is of no use to a worker that stays idle. Unless a
// job arrives on `socket` within the pause, this returns that memory to the system.
void giveBackMemoryIfIdle(int socket, int64_t maxIdleMemory, const IdlePauses& pauses = {});

}  // namespace offstage::server
