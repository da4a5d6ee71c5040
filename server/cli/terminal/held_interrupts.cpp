#include "server/cli/terminal/held_interrupts.hpp"

#include <pthread.h>

#include <array>
#include <stdexcept>

namespace offstage::server {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP};

}  // namespace

HeldInterrupts::HeldInterrupts() {
  sigemptyset(&held_);
  for (const int interrupt : kInterrupts) {
    // One that is ignored, as under nohup, stays ignored.
    struct sigaction action{};
    ::sigaction(interrupt, nullptr, &action);
    if (action.sa_handler == SIG_DFL) sigaddset(&held_, interrupt);
  }
  ::pthread_sigmask(SIG_BLOCK, &held_, nullptr);
}

HeldInterrupts::~HeldInterrupts() { ::pthread_sigmask(SIG_UNBLOCK, &held_, nullptr); }

void HeldInterrupts::throwIfAny() const {
  sigset_t waiting{};
  ::sigpending(&waiting);
  for (const int interrupt : kInterrupts) {
    if (sigismember(&held_, interrupt) == 1 && sigismember(&waiting, interrupt) == 1) {
      throw std::runtime_error("interrupted");
    }
  }
}

}  // namespace offstage::server
