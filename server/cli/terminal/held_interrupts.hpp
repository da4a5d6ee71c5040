#pragma once

#include <csignal>

namespace offstage::server {

// While it lives, Ctrl-C and other requests to stop wait. They end the process when it goes, so
// whatever was made after it is cleaned up first.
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
