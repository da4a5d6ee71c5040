#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/base/files/file_descriptor.hpp"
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

  // Answers 304 to a request that has the line `condition`. `headers` go with both answers.
  void serveUnless(const std::string& target, const std::string& condition, std::string_view body,
                   std::string_view headers);
  void serveTagged(const std::string& target, std::string_view body, const std::string& tag,
                   const std::string& headers = {}) {
    serveUnless(target, "If-None-Match: " + tag, body, "ETag: " + tag + "\r\n" + headers);
  }

  // Keeps back the answers for every target that starts with `prefix`, until release().
  void hold(const std::string& prefix = "/");
  // Only one of the prefixes, if it is given.
  void release(const std::string& prefix = {});

  // What was asked for, in order.
  std::vector<std::string> targets() const;
  // What was answered, in the order of the requests.
  std::vector<int> statuses() const;
  void waitForRequests(size_t count) const;

 private:
  void converse(const FileDescriptor& client);

  FileDescriptor listener_;
  int port_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::string> held_;
  std::map<std::string, std::function<std::string(const std::string& request)>> responses_;
  std::vector<std::string> targets_;
  std::vector<int> statuses_;
  std::list<FileDescriptor> clients_;
  std::vector<std::jthread> conversations_;
  std::jthread thread_;
};

}  // namespace offstage
