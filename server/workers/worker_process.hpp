#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "server/base/files/file_descriptor.hpp"

namespace offstage::server {

// Where a worker finds its end of the socket pair.
constexpr int kWorkerSocket = 3;

struct SocketPair {
  FileDescriptor parent;
  FileDescriptor child;
};

// Throws IoFailed.
SocketPair makeSocketPair();

// A child that runs this same binary, and does not outlive this object.
class WorkerProcess {
 public:
  // Throws IoFailed.
  WorkerProcess(std::vector<std::string> arguments, const FileDescriptor& socket);
  // A copy of this process, which runs `work` and ends. Throws IoFailed.
  explicit WorkerProcess(const std::function<void()>& work);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  pid_t id() const { return pid_; }
  void kill() const;
  // Kills the process unless it has ended, and says how it ended, as in "exited with status 1".
  std::string reap();

 private:
  pid_t pid_ = 0;  // Zero once reaped.
};

}  // namespace offstage::server
