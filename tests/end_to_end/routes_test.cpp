#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "renderer/support/base64.hpp"
#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

TEST(Routes, RenderGivesTheImageAndItsStats) {
  const Response response = TestServer().render(kFlag);
  EXPECT_EQ(response.status, 200);
  EXPECT_TRUE(isFlag(response.body));
  EXPECT_EQ(response.headers.at("Content-Type"), "image/png");
  EXPECT_EQ(response.headers.at("Offstage-Size"), "8x4");
  EXPECT_EQ(response.headers.at("Offstage-Warnings"), "0");
  EXPECT_THAT(response.headers.at("Server-Timing"), HasSubstr("total;dur="));
  const json stats = json::parse(response.headers.at("Offstage-Stats"));
  EXPECT_EQ(stats.at("nodes"), 1);
  EXPECT_GT(stats.at("ms").at("total"), 0);
}

TEST(Routes, TheBodyIsJsonWhateverItsContentType) {
  const TestServer server;
  for (const std::string type : {"application/x-www-form-urlencoded", "text/plain", "image/png"}) {
    const auto request = requestText("POST", "/v1/render", kFlag, "Content-Type: " + type + "\r\n");
    EXPECT_TRUE(isFlag(server.connect().exchange(request).body)) << type;
  }
}

TEST(Routes, RenderGivesJpegWhenAsked) {
  const Response response =
      TestServer().render(R"({"width": 8, "height": 8, "output": {"format": "jpeg"}})");
  EXPECT_EQ(response.headers.at("Content-Type"), "image/jpeg");
  EXPECT_TRUE(response.body.starts_with("\xFF\xD8\xFF"));
}

TEST(Routes, JsonResponseHoldsTheImageAndOnRequestTheTrace) {
  const TestServer server;
  const json plain = json::parse(server.render(kFlag, "?response=json").body);
  EXPECT_EQ(plain.at("mediaType"), "image/png");
  EXPECT_EQ(plain.at("width"), 8);
  EXPECT_EQ(plain.at("height"), 4);
  EXPECT_EQ(plain.at("warnings"), json::array());
  ASSERT_EQ(plain.at("frames").size(), 1);
  const json& frame = plain.at("frames").at(0);
  EXPECT_EQ(frame.at("time"), 0);
  EXPECT_EQ(frame.at("stats").at("nodes"), 1);
  EXPECT_TRUE(isFlag(decodeBase64(frame.at("image").get<std::string>()).value()));
  EXPECT_FALSE(frame.contains("trace"));

  const json traced = json::parse(server.render(kFlag, "?response=json&trace=true").body);
  const json& trace = traced.at("frames").at(0).at("trace");
  ASSERT_FALSE(trace.empty());
  EXPECT_EQ(trace.back().at("id"), "fly");
  EXPECT_EQ(trace.back().at("pointer"), "/draw/0");
}

TEST(Routes, WarningsAreCountedListedAndFatalWhenStrict) {
  const TestServer server;
  const Response response = server.render(unpaintedRect(false), "?response=json");
  EXPECT_EQ(response.headers.at("Offstage-Warnings"), "1");
  const json warning = json::parse(response.body).at("warnings").at(0);
  EXPECT_EQ(warning.at("code"), "nothing_to_draw");
  EXPECT_EQ(warning.at("pointer"), "/draw/0");
  EXPECT_TRUE(isProblem(server.render(unpaintedRect(true)), 422, "strict_warning", "/draw/0"));
}

TEST(Routes, AWrongQueryIsRefused) {
  const TestServer server;
  for (const char* query : {"?trace=true", "?response=xml", "?response", "?width=3", "?a=%zz",
                            "?response=json&trace=1", "?response=json&response=image"}) {
    EXPECT_TRUE(isProblem(server.render(kFlag, query), 400, "bad_request")) << query;
  }
  EXPECT_THAT(server.render(kFlag, "?a[0]={b|^}").body, HasSubstr(R"(parameter \"a[0]\")"));
}

TEST(Routes, AWrongDocumentIsAProblemAndTheConnectionGoesOn) {
  const TestServer server;
  HttpClient client = server.connect();
  EXPECT_TRUE(isProblem(client.post("/v1/render", ""), 400, "invalid_json"));
  EXPECT_TRUE(isProblem(client.post("/v1/render", "{\"width\": }"), 400, "invalid_json"));
  EXPECT_TRUE(isProblem(client.post("/v1/render", R"({"width": 1, "height": 1, "scen": {}})"), 422,
                        "unknown_key", "/scen"));
  EXPECT_TRUE(isFlag(client.post("/v1/render", kFlag).body));
}

TEST(Routes, UnknownPathsAndMethodsAreRefused) {
  const TestServer server;
  EXPECT_TRUE(isProblem(server.connect().get("/v2/render"), 404, "not_found"));
  const Response get = server.connect().get("/v1/render");
  EXPECT_TRUE(isProblem(get, 405, "method_not_allowed"));
  EXPECT_EQ(get.headers.at("Allow"), "POST");
  EXPECT_EQ(server.connect().post("/healthz", "{}").headers.at("Allow"), "GET, HEAD");
}

TEST(Routes, HealthInfoAndSchemaAnswer) {
  const TestServer server({"--workers", "2", "--max-nodes", "77"});
  HttpClient client = server.connect();
  EXPECT_EQ(client.get("/healthz").status, 200);
  EXPECT_EQ(client.get("/readyz").status, 200);
  EXPECT_TRUE(json::parse(client.get("/v1/schema").body).contains("$schema"));
  const json info = json::parse(client.get("/v1/info").body);
  EXPECT_EQ(info.at("workers"), 2);
  EXPECT_EQ(info.at("device").at("kind"), "cpu");
  EXPECT_EQ(info.at("limits").at("maxNodes"), 77);
  EXPECT_EQ(info.at("limits").at("maxSide"), 16384);
}

TEST(Routes, LimitsReachTheWorkersFromFlagsAndVariables) {
  for (const Response& response : {TestServer({"--max-side", "7"}).render(kFlag),
                                   TestServer({}, {"OFFSTAGE_MAX_SIDE=7"}).render(kFlag)}) {
    EXPECT_EQ(response.status, 422);
    EXPECT_THAT(response.body, HasSubstr("limit_exceeded"));
  }
  EXPECT_TRUE(isFlag(TestServer({"--max-side", "8"}, {"OFFSTAGE_MAX_SIDE=7"}).render(kFlag).body));
}

TEST(Routes, AssetsComeFromTheFolderAndFromNowhereElse) {
  const TempFolder folder;
  const std::string secret = folder.write("secret.png", pngOfOnePixel(kBlue));
  folder.write("public/dot.png", pngOfOnePixel(kRed));
  std::filesystem::create_symlink(secret, folder / "public/link.png");
  const TestServer server({"--assets", folder / "public"});

  EXPECT_EQ(pixelOf(server.render(showing("dot.png")).body, 0, 0), kRed);
  folder.write("public/dot.png", pngOfOnePixel(kBlue));
  EXPECT_EQ(pixelOf(server.render(showing("dot.png")).body, 0, 0), kBlue);

  for (const char* src : {"../secret.png", "link.png", "missing.png"}) {
    const Response response = server.render(showing(src));
    EXPECT_EQ(response.status, 422) << src;
    EXPECT_THAT(response.body, HasSubstr(R"("pointer":"/draw/0)"));
    EXPECT_THAT(response.body, Not(HasSubstr(folder.path().string())));
  }
  EXPECT_THAT(server.render(showing(secret)).body, HasSubstr("asset_forbidden"));
}

}  // namespace
}  // namespace offstage
