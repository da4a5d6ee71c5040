#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <thread>

namespace offstage::server {

enum class LogLevel { Info, Warning, Error };

// The server's log: a JSON object on each line. A thread of its own writes the lines in batches,
// so a caller never waits for the reader. Lines that the reader is too slow for are counted and
// dropped.
class JsonLog {
 public:
  explicit JsonLog(int descriptor);
  // Waits a moment for the last lines to be written.
  ~JsonLog();

  // `members` is more of the object, as JSON that starts with a comma.
  void write(LogLevel level, std::string_view message, std::string_view members = {});

 private:
  class Backlog;
  std::shared_ptr<Backlog> backlog_;
  std::thread writer_;
};

// The members of a log line for an application/problem+json body. A client's mistake is told by
// its code alone, because its detail may quote a URL or a document.
std::string problemMembers(std::string_view problem);

}  // namespace offstage::server
