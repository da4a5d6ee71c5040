#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>

#include <thread>

#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> storedNames(const TestServer& server, const std::string& query = {}) {
  const auto list = nlohmann::json::parse(server.connect().get("/v1/assets" + query).body);
  std::vector<std::string> names;
  for (const auto& asset : list.at("assets")) names.push_back(asset.at("name"));
  return names;
}

class StoredAssets : public testing::Test {
 protected:
  // As a writer on another machine would.
  FileDescriptor lockStore() const {
    FileDescriptor lock(::open((store + "/offstage-store-lock").c_str(), O_RDWR | O_CLOEXEC));
    EXPECT_EQ(::flock(lock.get(), LOCK_EX), 0);
    return lock;
  }

  const std::string red = pngOfOnePixel(kRed);
  const std::string blue = pngOfOnePixel(kBlue);
  const std::string large = std::string(1 << 20, 'x');
  TempFolder folder;
  const std::string store = folder / "my store";
  TestServer server{{"--store", store}};
  HttpClient client = server.connect();
};

TEST_F(StoredAssets, ArePutListedReadAndDeleted) {
  EXPECT_THAT(storedNames(server), ElementsAre());
  EXPECT_EQ(client.put("/v1/assets/brand/logo@2x.png", red).status, 201);
  EXPECT_EQ(client.put("/v1/assets/brand", "old").status, 201);
  EXPECT_EQ(client.put("/v1/assets/brand", "newer").status, 200);
  EXPECT_THAT(client.get("/v1/assets").body,
              testing::ContainsRegex(R"("name":"brand","size":5,"modified":"2[-0-9]+T[:0-9]+Z")"));
  EXPECT_THAT(storedNames(server), ElementsAre("brand", "brand/logo@2x.png"));
  EXPECT_THAT(storedNames(server, "?prefix=brand/"), ElementsAre("brand/logo@2x.png"));
  EXPECT_EQ(client.get("/v1/assets/brand/logo%402x.png").body, red);
  EXPECT_EQ(colorOf(server.render(showing("store:brand/logo@2x.png"))), kRed);

  EXPECT_EQ(client.remove("/v1/assets/brand").status, 204);
  EXPECT_TRUE(isProblem(client.remove("/v1/assets/brand"), 404, "not_found"));
  EXPECT_TRUE(isProblem(client.get("/v1/assets/brand"), 404, "not_found"));
  EXPECT_TRUE(
      isProblem(server.render(showing("store:brand")), 422, "asset_not_found", "/draw/0/src"));
}

TEST_F(StoredAssets, AMistakenRequestChangesNothing) {
  client.put("/v1/assets/a", red);
  EXPECT_TRUE(isProblem(client.put("/v1/assets/a", ""), 400, "bad_request"));
  EXPECT_TRUE(isProblem(client.exchange(requestText("PUT", "/v1/assets/a", "--b--",
                                                    "Content-Type: multipart/form-data\r\n")),
                        400, "bad_request"));
  for (const char* header :
       {"Content-Range: bytes 600-609/610\r\n", "content-range: bytes 0-9/*\r\n",
        "Content-Type: Multipart/ByteRanges; boundary=b\r\n", "Content-Encoding: aws-chunked\r\n",
        "Content-Encoding: identity\r\nContent-Encoding: gzip\r\n"}) {
    for (const char* target : {"/v1/assets/a", "/v1/assets/new", "/v1/templates/a"}) {
      EXPECT_TRUE(isProblem(server.connect().exchange(requestText("PUT", target, kFlag, header)),
                            400, "bad_request"))
          << header;
    }
  }
  EXPECT_TRUE(isProblem(client.put("/v1/assets/%2e%2e/a", blue), 400, "bad_request"));
  EXPECT_TRUE(isProblem(client.get("/v1/assets?prefx=a"), 400, "bad_request"));
  EXPECT_EQ(server.connect().post("/v1/assets/a", blue).headers["Allow"], "GET, HEAD, PUT, DELETE");
  EXPECT_THAT(storedNames(server), ElementsAre("a"));
  EXPECT_EQ(client.get("/v1/assets/a").body, red);
}

TEST_F(StoredAssets, AreServedSoThatABrowserWillNotRunThem) {
  client.put("/v1/assets/page.html", "<script>alert(1)</script>");
  Response page = client.get("/v1/assets/page.html");
  EXPECT_EQ(page.headers["Content-Type"], "application/octet-stream");
  EXPECT_EQ(page.headers["Content-Disposition"], "attachment");
  EXPECT_EQ(page.headers["X-Content-Type-Options"], "nosniff");
  EXPECT_THAT(page.headers["Content-Security-Policy"], HasSubstr("sandbox"));
}

TEST_F(StoredAssets, AnAtlasFindsItsPageInTheStoreAndCannotLeaveIt) {
  client.put("/v1/assets/pages/page.png", red);
  client.put("/v1/assets/art/in.json", atlasWithPage("..\\pages\\page.png"));
  client.put("/v1/assets/art/out.json", atlasWithPage("../../offstage-store-format"));
  EXPECT_EQ(colorOf(server.render(showingFrameOf("store:art/in.json"))), kRed);
  EXPECT_TRUE(isProblem(server.render(showingFrameOf("store:art/out.json")), 422, "asset_forbidden",
                        "/draw/0/frame"));
}

TEST_F(StoredAssets, AReplacementIsSeenAtOnceByEveryReplicaAndCommand) {
  const TestServer replica({"--store", store});
  client.put("/v1/assets/atlas.json", atlasWithPage("a.png"));
  for (const Rgba8 color : {kRed, kBlue, kRed, kBlue}) {
    client.put("/v1/assets/a.png", pngOfOnePixel(color));
    EXPECT_EQ(colorOf(server.render(showing("store:a.png"))), color);
    EXPECT_EQ(colorOf(replica.render(showing("store:a.png"))), color);
    EXPECT_EQ(colorOf(replica.render(showingFrameOf("store:atlas.json"))), color);
  }
  const Outcome command =
      runOffstage({"render", "-", "-o", "-", "--store", store}, {.input = showing("store:a.png")});
  EXPECT_EQ(pixelOf(command.out, 0, 0), kBlue);
}

TEST_F(StoredAssets, ReplicasThatWriteOneNameAtOnceShowOnlyWholeVersions) {
  const TestServer replica({"--store", store});
  const auto write = [](const TestServer& through, char letter) {
    for (int round = 0; round < 10; ++round) {
      EXPECT_LE(through.connect().put("/v1/assets/a", std::string(1 << 20, letter)).status, 201);
      const std::string seen = through.connect().get("/v1/assets/a").body;
      EXPECT_TRUE(seen == std::string(1 << 20, 'a') || seen == std::string(1 << 20, 'b'));
    }
  };
  const std::jthread other([&] { write(replica, 'b'); });
  write(server, 'a');
}

TEST_F(StoredAssets, ADiskThatFillsInMidWriteLosesNothingAndKeepsNoPart) {
  TestServer cramped({"--store", store});
  // The last few bytes wait in a buffer, and fail later than the rest.
  const rlimit size{large.size() + 5, large.size() + 5};
  ASSERT_EQ(::prlimit(cramped.process().pid(), RLIMIT_FSIZE, &size, nullptr), 0);
  HttpClient writer = cramped.connect();
  ASSERT_EQ(writer.put("/v1/assets/kept", red).status, 201);
  for (const std::string& body : {large + large, large + "0123456789"}) {
    EXPECT_TRUE(isProblem(writer.put("/v1/assets/kept", body), 500, "io_failed"));
    EXPECT_TRUE(isProblem(writer.put("/v1/assets/new", body), 500, "io_failed"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(store + "/drafts"));
  EXPECT_THAT(storedNames(cramped), ElementsAre("kept"));
  EXPECT_EQ(colorOf(cramped.render(showing("store:kept"))), kRed);
}

TEST_F(StoredAssets, NeedNoWorker) {
  ASSERT_EQ(client.put("/v1/templates/flag", kFlag).status, 201);
  server.freezeWorker();
  EXPECT_EQ(client.put("/v1/assets/a", red).status, 201);
  EXPECT_EQ(client.get("/v1/assets/a").body, red);
  EXPECT_THAT(storedNames(server), ElementsAre("a"));
  EXPECT_EQ(client.remove("/v1/assets/a").status, 204);
  EXPECT_EQ(client.get("/v1/templates/flag").body, kFlag);
}

TEST_F(StoredAssets, StalledWritesHoldUpNeitherReadsNorRenders) {
  ASSERT_EQ(client.put("/v1/assets/a", red).status, 201);
  std::vector<HttpClient> writers;
  {
    const FileDescriptor lock = lockStore();
    for (int i = 0; i < 20; ++i) {
      writers.emplace_back(server.port()).send(requestText("PUT", "/v1/assets/a", blue));
    }
    waitUntil("writes are stalled", [&] { return !std::filesystem::is_empty(store + "/drafts"); });
    EXPECT_EQ(client.get("/v1/assets/a").body, red);
    EXPECT_EQ(colorOf(server.render(showing("store:a"))), kRed);
  }
  for (HttpClient& writer : writers) EXPECT_EQ(writer.receive().status, 200);
}

TEST_F(StoredAssets, AStalledWriteEndsAtTheDeadlineAndDoesNotKeepTheServerAlive) {
  ASSERT_EQ(client.put("/v1/assets/a", red).status, 201);
  const FileDescriptor lock = lockStore();
  TestServer impatient({"--store", store, "--timeout", "0.05"});
  EXPECT_TRUE(isProblem(impatient.connect().put("/v1/assets/a", blue), 504, "deadline_exceeded"));
  EXPECT_EQ(impatient.stop().status, 0);
}

TEST_F(StoredAssets, ANewerFormatIsRefusedAtTheStartAndWhileRunning) {
  client.put("/v1/assets/a", red);
  folder.write("my store/offstage-store-format", "2\n");
  EXPECT_THAT(server.render(showing("store:a")).body, HasSubstr("the store has format 2"));
  const Outcome start = runOffstage({"serve", "--listen", "127.0.0.1:0", "--store", store});
  EXPECT_EQ(start.status, 3);
  EXPECT_THAT(start.err, HasSubstr("the store has format 2"));
}

TEST(DefaultStore, IsInTheDataDirectoryAndIsMadeAtTheFirstWrite) {
  const TempFolder home;
  const TestServer byXdg({}, {"XDG_DATA_HOME=" + home / "data"});
  const TestServer byHome({}, {"XDG_DATA_HOME=", "HOME=" + home.path().string()});
  EXPECT_FALSE(home.has("data") || home.has(".local"));
  byXdg.connect().put("/v1/assets/a", "1");
  byHome.connect().put("/v1/assets/a", "2");
  EXPECT_EQ(home.read("data/offstage/store/assets/a"), "1");
  EXPECT_EQ(home.read(".local/share/offstage/store/assets/a"), "2");
}

TEST(DefaultStore, AServerRendersWhereItCannotBeMade) {
  const TempFolder folder;
  for (const std::string& home : {std::string(), folder.write("file", "")}) {
    const TestServer server({}, {"XDG_DATA_HOME=", "HOME=" + home});
    const Response refusal = server.connect().put("/v1/assets/a", "1");
    EXPECT_TRUE(isProblem(refusal, 500, "io_failed"));
    EXPECT_THAT(refusal.body, HasSubstr("--store"));
    EXPECT_THAT(storedNames(server), ElementsAre());
    EXPECT_TRUE(isFlag(server.render(kFlag).body));
  }
}

}  // namespace
}  // namespace offstage
