#include <fmt/core.h>
#include <gmock/gmock.h>

#include <ctime>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

std::string flagOfSize(size_t bytes) {
  return std::string(bytes - kFlag.size(), ' ') + std::string(kFlag);
}

std::string chunkedRender(std::string_view body, size_t chunkSize) {
  std::string text = "POST /v1/render HTTP/1.1\r\nHost: 127.0.0.1\r\n";
  text += "Transfer-Encoding: chunked\r\n\r\n";
  for (size_t start = 0; start < body.size(); start += chunkSize) {
    const std::string_view chunk = body.substr(start, chunkSize);
    text += fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk);
  }
  return text + "0\r\n\r\n";
}

std::string headerThatWaitsToSend(std::string_view body) {
  const std::string whole = requestText("POST", "/v1/render", body, "Expect: 100-continue\r\n");
  return whole.substr(0, whole.size() - body.size());
}

TEST(Connection, PipelinedRequestsAreAnsweredInOrder) {
  const TestServer server;
  HttpClient client = server.connect();
  client.send(requestText("POST", "/v1/render", kFlag) + requestText("GET", "/nothing") +
              chunkedRender(kFlag, 7) + requestText("GET", "/healthz"));
  EXPECT_TRUE(isFlag(client.receive().body));
  EXPECT_EQ(client.receive().status, 404);
  EXPECT_TRUE(isFlag(client.receive().body));
  EXPECT_EQ(client.receive().status, 200);
}

TEST(Connection, ClosesWhenTheClientAsks) {
  const TestServer server;
  for (const std::string& request : {requestText("GET", "/healthz", "", "Connection: close\r\n"),
                                     std::string("GET /healthz HTTP/1.0\r\n\r\n")}) {
    HttpClient client = server.connect();
    EXPECT_EQ(client.exchange(request).status, 200);
    EXPECT_TRUE(client.serverCloses());
  }
}

TEST(Connection, HeadGivesTheLengthAndNoBody) {
  const TestServer server;
  HttpClient client = server.connect();
  client.send(requestText("HEAD", "/v1/info"));
  const Response head = client.receiveHeader();
  EXPECT_EQ(head.headers.at("Content-Length"), std::to_string(client.get("/v1/info").body.size()));
}

TEST(Connection, EveryResponseHasTheDate) {
  const TestServer server({}, {"TZ=Asia/Tokyo"});
  for (const std::string& request :
       {requestText("GET", "/healthz"), requestText("POST", "/v1/render", kFlag),
        requestText("GET", "/nothing"), std::string("hello\r\n\r\n")}) {
    const std::time_t before = std::time(nullptr);
    const std::string date = server.connect().exchange(request).headers.at("Date");
    EXPECT_THAT(date, testing::MatchesRegex("[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} .{13} GMT"));
    std::tm parts{};
    ASSERT_NE(::strptime(date.c_str(), "%a, %d %b %Y %T", &parts), nullptr);
    EXPECT_GE(::timegm(&parts), before);
    EXPECT_LE(::timegm(&parts), std::time(nullptr));
  }
}

TEST(Connection, SaysContinueOnlyToABodyThatFits) {
  const TestServer server({"--max-body", "1000"});
  HttpClient client = server.connect();
  client.send(headerThatWaitsToSend(flagOfSize(1000)));
  EXPECT_EQ(client.receiveHeader().status, 100);
  EXPECT_TRUE(isFlag(client.exchange(flagOfSize(1000)).body));
  EXPECT_TRUE(
      isProblem(client.exchange(headerThatWaitsToSend(flagOfSize(1001))), 413, "body_too_large"));
}

TEST(Connection, LargeBodiesArriveWhole) {
  const TestServer server;
  HttpClient client = server.connect();
  const std::string document = flagOfSize(9'000'001);
  EXPECT_TRUE(isFlag(client.post("/v1/render", document).body));
  EXPECT_TRUE(isFlag(client.exchange(chunkedRender(document, 100'000)).body));
}

TEST(Connection, AClientThatSendsAllBeforeReadingSeesTheRefusal) {
  const TestServer server({"--max-body", "1000"});
  const std::string document = flagOfSize(20'000'000);  // More than socket buffers hold.
  EXPECT_TRUE(isProblem(server.render(document), 413, "body_too_large"));
  EXPECT_TRUE(
      isProblem(server.connect().exchange(chunkedRender(document, 600)), 413, "body_too_large"));
  EXPECT_TRUE(isProblem(server.connect().post("/nothing", document), 404, "not_found"));
}

TEST(Connection, UrlAndHeadersShareOneLimit) {
  const TestServer server;
  const auto withHeaders = [&](int count, size_t size) {
    std::string headers;
    for (int i = 0; i < count; ++i) headers += "X-Filler: " + std::string(size, 'a') + "\r\n";
    return server.connect().exchange(requestText("GET", "/healthz", "", headers));
  };
  EXPECT_EQ(withHeaders(1, 32'000).status, 200);
  EXPECT_TRUE(isProblem(withHeaders(1, 33'000), 431, "headers_too_large"));
  EXPECT_TRUE(isProblem(withHeaders(400, 100), 431, "headers_too_large"));
  EXPECT_EQ(server.connect().get("/healthz?" + std::string(32'000, 'a')).status, 200);
  EXPECT_TRUE(
      isProblem(server.connect().get("/healthz?" + std::string(33'000, 'a')), 414, "uri_too_long"));
}

TEST(Connection, MalformedRequestsAreRefusedAndEndTheConnection) {
  const TestServer server;
  for (const std::string& request : {
           std::string("hello\r\n\r\n"),
           std::string("POST /v1/render HTTP/1.1\r\nContent-Length: many\r\n\r\n"),
           std::string("POST /v1/render HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n"),
           std::string("POST /v1/render HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nxyz\r\n"),
           requestText("POST", "/v1/render", kFlag, "Transfer-Encoding: chunked\r\n"),
           requestText("POST", "/v1/render", kFlag, "Content-Encoding: gzip\r\n"),
       }) {
    HttpClient client = server.connect();
    EXPECT_TRUE(isProblem(client.exchange(request), 400, "bad_request")) << request;
    EXPECT_TRUE(client.serverCloses());
  }
}

TEST(Connection, IdleClientsAreDropped) {
  const TestServer server({"--idle-timeout", "0.05"});
  EXPECT_TRUE(server.connect().serverCloses());
}

TEST(Connection, StalledClientsAreDropped) {
  const TestServer server({"--read-timeout", "0.05"});
  const std::string request = requestText("POST", "/v1/render", kFlag);
  for (const size_t sent : {size_t{10}, request.size() - 1}) {
    HttpClient client = server.connect();
    client.send(request.substr(0, sent));
    EXPECT_TRUE(client.serverCloses());
  }
}

}  // namespace
}  // namespace offstage
