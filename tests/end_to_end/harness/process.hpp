#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/end_to_end/harness/temp_folder.hpp"

namespace offstage {

// Polls until `done`. Throws, naming `what`, after a time that only a hang reaches.
void waitUntil(std::string_view what, const std::function<bool()>& done);

struct Launch {
  std::string input;
  std::vector<std::string> environment;  // NAME=VALUE, over ours.
  std::string folder = ".";
  std::string program;    // A path. Empty for offstage.
  std::string errorFile;  // Where standard error goes, in place of Outcome::err.
};

struct Outcome {
  int status = 0;  // 128 plus the signal, if one ended the process.
  std::string out;
  std::string err;
};

// The real binary, running. It is killed if it is still there when the test ends.
class Process {
 public:
  explicit Process(std::vector<std::string> arguments, const Launch& launch = {});
  ~Process();

  pid_t pid() const { return pid_; }
  std::vector<pid_t> children() const;
  std::string errorsSoFar() const { return streams_.read("err"); }

  Outcome wait();

 private:
  TempFolder streams_;
  pid_t pid_ = 0;
  bool ended_ = false;
};

Outcome runOffstage(std::vector<std::string> arguments, const Launch& launch = {});

// What `offstage sign` prints, without the line's end. `flags` follow the key.
std::string signedUrl(const std::string& url, const std::string& key,
                      std::vector<std::string> flags = {});

// The content of /proc/PID/NAME. Empty if the process has ended.
std::string procFile(pid_t pid, const std::string& name);

// The kernel's letter for a process, such as T when stopped. Absent if it has ended.
std::optional<char> stateOf(pid_t pid);

}  // namespace offstage
