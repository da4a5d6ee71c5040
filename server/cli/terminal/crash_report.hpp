#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace offstage::server {

// While it lives, a crash of this process, such as a library's abort on an odd file, prints an
// error line, removes the drafts of output files, and exits as for bad input. A child process still
// dies by its signal, for its parent to report. If several exist, the newest is used.
//
// Rendering in a child process would do the same, but would slow the start of every command.
class CrashReport {
 public:
  // The line names `file`, unless that is empty.
  explicit CrashReport(std::string_view file = {});
  CrashReport(const CrashReport&) = delete;
  CrashReport& operator=(const CrashReport&) = delete;
  ~CrashReport();

 private:
  static void onSignal(int number);

  std::string lineStart_;
  const CrashReport* outer_;
  pid_t process_;  // The one that made the first of them.
};

}  // namespace offstage::server
