#include "server/workers/worker_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <string_view>
#include <system_error>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

[[noreturn]] void failToStart(int number) {
  throw Error(ErrorCode::IoFailed,
              "cannot start a process: " + std::generic_category().message(number));
}

// A worker decodes untrusted input, so it must not hold the credentials.
std::vector<char*> environmentWithoutAws() {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("AWS_")) kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

// An exception must not unwind into the parent's code, nor an exit flush the parent's buffers.
[[noreturn]] void runAndExit(const std::function<void()>& work) noexcept {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  work();
  ::_exit(0);
}

}  // namespace

SocketPair makeSocketPair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) failToStart(errno);
  // The more of a picture fits, the fewer times the two processes wake each other. The kernel
  // grants up to net.core.wmem_max.
  constexpr int kSendBufferBytes = 4 << 20;
  for (const int end : ends) {
    ::setsockopt(end, SOL_SOCKET, SO_SNDBUF, &kSendBufferBytes, sizeof(kSendBufferBytes));
  }
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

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
  const int failure = posix_spawn(&pid_, "/proc/self/exe", &files, &attributes, argv.data(),
                                  environmentWithoutAws().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) failToStart(failure);
}

WorkerProcess::WorkerProcess(const std::function<void()>& work) : pid_(::fork()) {
  if (pid_ < 0) failToStart(errno);
  if (pid_ == 0) runAndExit(work);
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

}  // namespace offstage::server
