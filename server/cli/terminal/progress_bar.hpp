#pragma once

#include <unistd.h>

#include <chrono>
#include <string_view>

namespace offstage::server {

// One line that is redrawn in place and erased at the end. It writes only to a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(int descriptor = STDERR_FILENO);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  // `done` is from 0 to 1; `caption` is ASCII, and never a user's text. Cheap to call often.
  void show(double done, std::string_view caption);
  // Call before printing anything else. The next show() brings the bar back.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  void replaceLine(std::string_view line);

  int descriptor_;
  bool enabled_;
  bool visible_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace offstage::server
