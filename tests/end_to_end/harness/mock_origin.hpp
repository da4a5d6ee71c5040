#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/base/file_descriptor.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// `headers` are whole lines, each ending in CR LF.
std::string responseText(int status, std::string_view body, std::string_view headers = {});

// A web server on a free loopback port, for offstage to fetch from. It sends exactly the bytes it
// is given, then closes the connection. An unknown target is a 404.
class MockOrigin {
 public:
  MockOrigin();
  ~MockOrigin();

  std::string url(std::string_view target = {}) const;

  // With an empty `response`, it says nothing until the client gives up.
  void answer(const std::string& target, std::string response);
  void serve(const std::string& target, std::string_view body) {
    answer(target, responseText(200, body));
  }
  void redirect(const std::string& target, const std::string& location) {
    answer(target, responseText(302, "moved", "Location: " + location + "\r\n"));
  }

  // What was asked for, in order.
  std::vector<std::string> targets() const;

 private:
  void converse(const FileDescriptor& client);

  FileDescriptor listener_;
  int port_ = 0;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> responses_;
  std::vector<std::string> targets_;
  std::jthread thread_;
};

}  // namespace offstage
