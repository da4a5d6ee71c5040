#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "server/http/access/guard.hpp"
#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kBearer = "Authorization: Bearer open-sesame\r\n";

// The connection is always to the test's own server. Only the headers name other sites.
Response askAs(const TestServer& server, std::string_view host, std::string_view origin = {}) {
  return server.connect().exchange(
      fmt::format("GET /v1/info HTTP/1.1\r\nHost: {}\r\n{}\r\n", host,
                  origin.empty() ? "" : fmt::format("Origin: {}\r\n", origin)));
}

TEST(Sites, OnLoopbackOnlyItsOwnNamesAreAnswered) {
  const TestServer server({"--allow-host", "Images.example"});
  for (const char* host : {"localhost", "LOCALHOST:80", "localhost.", "app.localhost:1",
                           "127.0.0.1:8080", "127.8.8.8", "[::1]:9", "images.example:443"}) {
    EXPECT_EQ(askAs(server, host).status, 200) << host;
  }
  for (const char* host : {"other.example", "localhost.other.example", "127.0.0.1.other.example",
                           "notlocalhost", "other.example@localhost", "x.images.example", "["}) {
    EXPECT_TRUE(isProblem(askAs(server, host), 403, "foreign_host")) << host;
  }
}

TEST(Sites, APageFromAnotherOriginIsRefusedAndChangesNothing) {
  const TestServer server({"--allow-host", "images.example"});
  for (const char* origin : {"http://localhost:8080", "https://images.example"}) {
    EXPECT_EQ(askAs(server, "localhost:8080", origin).status, 200) << origin;
  }
  for (const char* origin : {"https://other.example", "null", "http://localhost:3000", "http://",
                             "http://localhost:8080.other.example", "file://localhost:8080"}) {
    EXPECT_TRUE(isProblem(askAs(server, "localhost:8080", origin), 403, "foreign_origin"))
        << origin;
  }
  server.connect().exchange(requestText("PUT", "/v1/assets/a", "a", "Origin: null\r\n"));
  EXPECT_EQ(server.connect().get("/v1/assets/a").status, 404);
}

TEST(Sites, OffLoopbackAnyHostPassesAndOriginMattersOnlyWithoutAToken) {
  EXPECT_THROW(Guard({}, false), Error);
  const Guard open({.noToken = true}, false);
  EXPECT_NO_THROW(open.checkSite("images.example", "https://images.example"));
  EXPECT_THROW(open.checkSite("images.example", "https://other.example"), Error);
  const Guard locked({.token = "t", .noToken = true}, false);
  EXPECT_NO_THROW(locked.checkSite("images.example", "https://other.example"));
  EXPECT_THROW(locked.checkToken(""), Error);
}

TEST(Sites, ServeRefusesAnotherAddressWithoutATokenOrConsent) {
  // Reserved for documentation, so that it could not be opened even if the refusal were broken.
  for (const char* variable : {"UNRELATED=1", "OFFSTAGE_NO_TOKEN=false", "OFFSTAGE_NO_TOKEN=0"}) {
    const Outcome outcome =
        runOffstage({"serve", "--listen", "192.0.2.1:0"}, {.environment = {variable}});
    EXPECT_EQ(outcome.status, 2) << variable;
    EXPECT_THAT(outcome.err, HasSubstr("--no-token"));
  }
}

TEST(Token, OnlyTheWholeOneAdmits) {
  const TestServer server({}, {"OFFSTAGE_TOKEN=open-sesame\r\n"});
  const auto render = [&](const std::string& value) {
    return server.connect().exchange(
        requestText("POST", "/v1/render", kFlag, "Authorization: " + value + "\r\n"));
  };
  EXPECT_TRUE(isFlag(render("Bearer open-sesame").body));
  EXPECT_TRUE(isFlag(render("bearer  open-sesame").body));
  for (const char* value : {"", "Bearer", "Bearer open-sesam", "Bearer open-sesame2",
                            "Bearer OPEN-SESAME", "open-sesame", "Basic open-sesame"}) {
    EXPECT_TRUE(isProblem(render(value), 401, "unauthorized")) << value;
  }
  EXPECT_EQ(server.render(kFlag).headers.at("WWW-Authenticate"), "Bearer");
  EXPECT_EQ(server.connect().get("/nothing").status, 401);
  EXPECT_EQ(server.connect().get("/healthz/../v1/info").status, 401);
  // No body is invited or awaited.
  EXPECT_EQ(server.connect()
                .exchange("POST /v1/render HTTP/1.1\r\nContent-Length: 9\r\n"
                          "Expect: 100-continue\r\n\r\n")
                .status,
            401);
}

TEST(Token, OneThatNoClientCouldSendIsRefusedAtTheStart) {
  for (const std::string token : {"", "\n", "open sesame", "\xEF\xBB\xBFsesame"}) {
    for (const Outcome& outcome :
         {runOffstage({"serve", "--listen", "127.0.0.1:0", "--token", token}),
          runOffstage({"serve", "--listen", "127.0.0.1:0"},
                      {.environment = {"OFFSTAGE_TOKEN=" + token}})}) {
      EXPECT_EQ(outcome.status, 2);
      EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("token"), Not(HasSubstr("sesame"))));
    }
  }
}

TEST(Token, ASignatureStandsInForItAndNeitherIsLoggedOrGivenToWorkers) {
  TestServer server({"--token", "open-sesame", "--signing-key", "key-sesame"},
                    {"OFFSTAGE_TOKEN=old-sesame", "OFFSTAGE_SIGNING_KEY=older-sesame"});
  const std::string path = "/v1/templates/flag/render";
  server.connect().exchange(requestText("PUT", "/v1/templates/flag", kFlag, kBearer));
  const std::string url = signedUrl(path, "key-sesame");
  const std::string signature = url.substr(url.size() - 64);
  EXPECT_TRUE(isFlag(server.connect().get(url).body));
  EXPECT_EQ(server.connect().get(path).status, 403);
  EXPECT_EQ(server.connect().post(url, "").status, 401);
  EXPECT_EQ(server.connect().get("/v1/templates/flag?sig=" + signature).status, 401);
  for (const char* slip : {"%3Fsig=", "&sig=", "?a=%zz&sig=", "?token=sesame&sig="}) {
    server.connect().exchange(requestText("GET", (path + slip).append(signature), "", kBearer));
  }
  server.connect().exchange(requestText("GET", "/", "", "Authorization: Bearer bad-sesame\r\n"));

  for (const char* file : {"cmdline", "environ"}) {
    const std::string text = procFile(server.process().children().at(0), file);
    EXPECT_FALSE(text.empty());
    EXPECT_EQ(text.find("sesame"), std::string::npos) << file;
  }
  const std::string log = server.stop().err;
  EXPECT_THAT(log, HasSubstr(path));
  EXPECT_THAT(log, Not(HasSubstr("sesame")));
  EXPECT_THAT(log, Not(HasSubstr(signature)));
}

TEST(Confinement, HoldsForFilesNamedInAtlasesFontsAndModels) {
  const TempFolder folder;
  std::filesystem::create_directory(folder / "public");
  std::filesystem::create_symlink(folder.write("secret.png", pngOfOnePixel(kBlue)),
                                  folder / "public/link.png");
  const TestServer server({"--assets", folder / "public"});
  for (const char* name : {"../secret.png", "link.png"}) {
    folder.write("public/a.json", atlasWithPage(name));
    folder.write("public/a.fnt", fmt::format(R"(info face="A" size=1
common lineHeight=1 base=1 scaleW=1 scaleH=1 pages=1
page id=0 file="{}"
char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0
)",
                                             name));
    folder.write("public/a.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
        "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
        "buffers": [{{"uri": "{}", "byteLength": 36}}]}})",
                                              name));
    for (const std::string& document :
         {showingFrameOf("a.json"),
          std::string(R"({"width": 4, "height": 4, "fonts": [{"family": "A", "src": "a.fnt"}],
                          "scene": {"type": "text", "text": "A", "font": "A"}})"),
          std::string(
              R"({"width": 4, "height": 4, "scene": {"type": "mesh", "src": "a.gltf"}})")}) {
      EXPECT_THAT(server.render(document).body, HasSubstr("asset_forbidden")) << document;
    }
  }
}

}  // namespace
}  // namespace offstage
