#pragma once

#include <csignal>

namespace offstage::server {

// Holds back Ctrl-C, SIGTERM and SIGHUP. One that arrived ends the process when this is destroyed,
// so objects that were made after it clean up first.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

  // Unwinds the stack if one is waiting.
  void throwIfAny() const;

 private:
  sigset_t held_{};
};

}  // namespace offstage::server
