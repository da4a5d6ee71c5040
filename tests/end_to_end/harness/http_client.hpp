#pragma once

#include <map>
#include <string>
#include <string_view>

#include "server/base/files/file_descriptor.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

struct Response {
  int status = 0;
  std::map<std::string, std::string> headers;
  std::string body;
};

// `headers` are whole lines, each ending in CR LF.
std::string requestText(std::string_view method, std::string_view target,
                        std::string_view body = {}, std::string_view headers = {});

// One connection to a port on loopback. It sends exactly the bytes it is given, so that tests can
// pause, pipeline and make mistakes. Every failure throws.
class HttpClient {
 public:
  explicit HttpClient(int port);

  void send(std::string_view bytes);
  void finishSending();
  Response receive();
  // For the answer to HEAD, and for 100 Continue.
  Response receiveHeader();
  // Waits for the next event: true for the end of the connection, false for more bytes.
  bool serverCloses();

  Response exchange(std::string_view request);
  Response get(std::string_view target) { return exchange(requestText("GET", target)); }
  Response post(std::string_view target, std::string_view body) {
    return exchange(requestText("POST", target, body));
  }
  Response put(std::string_view target, std::string_view body) {
    return exchange(requestText("PUT", target, body));
  }
  Response remove(std::string_view target) { return exchange(requestText("DELETE", target)); }

 private:
  bool readMore();
  std::string take(size_t size);
  std::string takeLine();

  FileDescriptor socket_;
  std::string received_;
};

}  // namespace offstage
