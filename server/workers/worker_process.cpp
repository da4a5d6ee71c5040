#include "server/workers/worker_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "protocol/error.hpp"

namespace offstage {

WorkerProcess::WorkerProcess(std::vector<std::string> arguments, const FileDescriptor& socket) {
  arguments.insert(arguments.begin(), "offstage");
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  // A client's socket left open in a worker would never close.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket.get(), kWorkerSocket);
  posix_spawn_file_actions_addclosefrom_np(&files, kWorkerSocket + 1);

  // Ctrl-C and service managers signal the whole group, but workers must finish accepted jobs.
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGINT);
  sigaddset(&blocked, SIGTERM);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  // This path is still the running version after an upgrade has replaced the file.
  const int failure =
      posix_spawn(&pid_, "/proc/self/exe", &files, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) {
    throw Error(ErrorCode::IoFailed,
                "cannot start a process: " + std::generic_category().message(failure));
  }
}

WorkerProcess::~WorkerProcess() {
  if (pid_ != 0) reap();
}

void WorkerProcess::kill() const {
  if (pid_ != 0) ::kill(pid_, SIGKILL);
}

std::string WorkerProcess::reap() {
  kill();
  int status = 0;
  while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  pid_ = 0;
  if (!WIFSIGNALED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace offstage
