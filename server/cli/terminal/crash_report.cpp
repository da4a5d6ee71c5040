#include "server/cli/terminal/crash_report.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <tuple>

#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/terminal/report.hpp"

namespace offstage::server {
namespace {

constexpr std::array kCrashSignals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};

// A signal handler takes no argument of ours.
std::atomic<const CrashReport*>& newestCrashReport() {
  static constinit std::atomic<const CrashReport*> newest;
  return newest;
}

// For a handler to run on when the crash is that the stack has overflowed.
void provideSignalStack() {
  static constinit std::array<char, 128 << 10> memory{};
  stack_t present{};
  if (::sigaltstack(nullptr, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) return;
  const stack_t ours{.ss_sp = memory.data(), .ss_size = memory.size()};
  ::sigaltstack(&ours, nullptr);
}

iovec pieceOfLine(const char* text) { return {const_cast<char*>(text), std::strlen(text)}; }

}  // namespace

CrashReport::CrashReport(std::string_view file)
    : lineStart_("offstage: " +
                 printable(toLine(Error(ErrorCode::WorkerDied, "the process crashed ("), file))),
      outer_(newestCrashReport()),
      process_(outer_ != nullptr ? outer_->process_ : ::getpid()) {
  newestCrashReport() = this;
  provideSignalStack();
  for (const int crash : kCrashSignals) {
    struct sigaction action{};
    ::sigaction(crash, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;  // A sanitizer's handler says more.
    action.sa_handler = onSignal;
    action.sa_flags = SA_ONSTACK;
    ::sigaction(crash, &action, nullptr);
  }
}

CrashReport::~CrashReport() { newestCrashReport() = outer_; }

// The heap may be broken, so nothing here allocates.
void CrashReport::onSignal(int number) {
  const CrashReport* newest = newestCrashReport();
  if (newest == nullptr || newest->process_ != ::getpid()) {
    std::signal(number, SIG_DFL);
    std::raise(number);  // Delivered on return.
    return;
  }
  const std::array line{
      pieceOfLine(newest->lineStart_.c_str()), pieceOfLine(::sigdescr_np(number)),
      pieceOfLine("); the likely cause is an SVG, image, font or model that a library cannot "
                  "handle\n")};
  std::ignore = ::writev(STDERR_FILENO, line.data(), line.size());
  FileBatch::removeEveryDraft();
  ::_exit(static_cast<int>(ExitStatus::BadInput));
}

}  // namespace offstage::server
