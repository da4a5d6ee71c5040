#include "tests/end_to_end/harness/test_server.hpp"

#include <csignal>
#include <stdexcept>

namespace offstage {
namespace {

std::vector<std::string> serveArguments(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"serve", "--listen", "127.0.0.1:0"});
  return flags;
}

Launch launchWithOneWorker(std::vector<std::string> environment) {
  environment.emplace_back("OFFSTAGE_WORKERS=1");
  // A test that wants one of these to pass sets it. For the rest, no machine is too slow.
  for (const std::string name : {"", "FETCH_", "IDLE_", "READ_", "WRITE_"}) {
    environment.push_back("OFFSTAGE_" + name + "TIMEOUT=1000");
  }
  return {.environment = std::move(environment)};
}

}  // namespace

int portInLog(const std::string& log) {
  constexpr std::string_view kAnnouncement = "listening on http://127.0.0.1:";
  return std::stoi(log.substr(log.find(kAnnouncement) + kAnnouncement.size()));
}

TestServer::TestServer(std::vector<std::string> flags, std::vector<std::string> environment)
    : process_(serveArguments(std::move(flags)), launchWithOneWorker(std::move(environment))) {
  waitForLog("ready");
  port_ = portInLog(process_.errorsSoFar());
}

HttpClient TestServer::beginRender(std::string_view document) const {
  HttpClient client = connect();
  client.send(requestText("POST", "/v1/render", document));
  // The server has one thread, so by the time it has answered later requests it has read this one.
  for (int i = 0; i < 2; ++i) {
    if (connect().get("/healthz").status != 200) throw std::runtime_error("/healthz failed");
  }
  return client;
}

Outcome TestServer::stop() {
  ::kill(process_.pid(), SIGTERM);
  return process_.wait();
}

void TestServer::waitUntilReady() const {
  waitUntil("the server is ready", [&] { return connect().get("/readyz").status == 200; });
}

void TestServer::waitForLog(std::string_view text) const {
  waitUntil("the log says " + std::string(text), [&] {
    const bool running = stateOf(process_.pid()).has_value();
    const std::string log = process_.errorsSoFar();
    if (log.find(text) != std::string::npos) return true;
    if (!running) throw std::runtime_error("the server ended: " + log);
    return false;
  });
}

pid_t TestServer::freezeWorker() const {
  const pid_t worker = process_.children().at(0);
  ::kill(worker, SIGSTOP);
  waitUntil("the worker stops", [&] { return stateOf(worker) == 'T'; });
  return worker;
}

}  // namespace offstage
