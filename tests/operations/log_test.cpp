#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

// Throws unless each line is JSON.
std::vector<nlohmann::json> logEntries(const std::string& log) {
  std::vector<nlohmann::json> entries;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) entries.push_back(nlohmann::json::parse(line));
  return entries;
}

TEST(Log, HasAJsonLineForEachRequestWithTheIdThatTheClientSaw) {
  TestServer server;
  const Response rendered = server.render(kFlag, "?response=image");
  const auto askWithId = [&](const std::string& id) {
    const std::string request =
        requestText("GET", "/a%22%0A%FF", "", "X-Request-Id: " + id + "\r\n");
    return server.connect().exchange(request).headers.at("X-Request-Id");
  };
  EXPECT_EQ(askWithId("from-the-proxy"), "from-the-proxy");
  const std::string replaced = askWithId(R"(x","status":200)");
  server.connect().exchange("\"\x01\r\n\r\n");

  std::map<std::string, nlohmann::json> byId;
  for (const auto& entry : logEntries(server.stop().err)) {
    EXPECT_THAT(entry.at("time").get<std::string>(),
                testing::MatchesRegex("[-0-9]{10}T[:0-9]{8}\\.[0-9]{3}Z"));
    if (entry.at("message") == "request") byId[entry.at("requestId")] = entry;
  }
  EXPECT_EQ(byId.size(), 4);
  const nlohmann::json& entry = byId.at(rendered.headers.at("X-Request-Id"));
  EXPECT_EQ(entry.at("method"), "POST");
  EXPECT_EQ(entry.at("path"), "/v1/render");
  EXPECT_EQ(entry.at("status"), 200);
  EXPECT_EQ(entry.at("bytes"), rendered.body.size());
  EXPECT_EQ(byId.at("from-the-proxy").at("code"), "not_found");
  EXPECT_EQ(byId.at(replaced).at("status"), 404);
}

TEST(Log, WhenQuietHasOnlyTheServersFailures) {
  TestServer server({"--quiet", "--timeout", "0.05"});
  server.connect().get("/nothing");
  server.freezeWorker();
  server.render(kFlag);
  auto entries = logEntries(server.stop().err);
  std::erase_if(entries, [](const auto& entry) { return entry.at("message") != "request"; });
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].at("level"), "error");
  EXPECT_THAT(entries[0].at("detail").get<std::string>(), testing::HasSubstr("--timeout"));
}

TEST(Log, AReaderThatStallsHoldsUpNeitherRequestsNorTheExit) {
  const TempFolder folder;
  const std::string pipe = folder / "log";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  const FileDescriptor reader(::open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  Process server({"serve", "--listen=127.0.0.1:0", "--workers=1"}, {.errorFile = pipe});
  std::string log;
  const auto readUntil = [&](const std::string& text) {
    waitUntil("the log says " + text, [&] {
      std::array<char, 64 << 10> chunk;
      log.append(chunk.data(), std::max<ssize_t>(0, ::read(reader.get(), &chunk, chunk.size())));
      return log.find(text) != std::string::npos;
    });
  };
  readUntil("ready");
  HttpClient client(portInLog(log));
  const auto fillLog = [&](int lines) {
    for (int i = 0; i < lines; ++i) client.get("/" + std::string(299, 'a'));
    EXPECT_TRUE(isFlag(client.post("/v1/render", kFlag).body));
  };
  fillLog(3500);  // More than the pipe and the server's backlog hold.
  readUntil("droppedLines");
  fillLog(300);
  ::kill(server.pid(), SIGTERM);
  EXPECT_EQ(server.wait().status, 0);
}

}  // namespace
}  // namespace offstage
