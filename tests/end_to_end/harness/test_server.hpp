#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/end_to_end/harness/http_client.hpp"
#include "tests/end_to_end/harness/process.hpp"

namespace offstage {

int portInLog(const std::string& log);

// `offstage serve` on a free loopback port, ready. It has one worker unless `flags` say otherwise.
class TestServer {
 public:
  explicit TestServer(std::vector<std::string> flags = {},
                      std::vector<std::string> environment = {});

  int port() const { return port_; }
  Process& process() { return process_; }
  HttpClient connect() const { return HttpClient(port_); }
  Response render(std::string_view document, const std::string& query = {}) const {
    return connect().post("/v1/render" + query, document);
  }

  // Returns once the server has read the request.
  HttpClient beginRender(std::string_view document) const;
  // With SIGTERM, so that the log is whole.
  Outcome stop();

  void waitUntilReady() const;
  void waitForLog(std::string_view text) const;
  // Stops the only worker, so that a job lasts as long as the test wants. Returns its id.
  pid_t freezeWorker() const;

 private:
  Process process_;
  int port_ = 0;
};

}  // namespace offstage
