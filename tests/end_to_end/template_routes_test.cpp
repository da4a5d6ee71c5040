#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

constexpr std::string_view kSwatch = R"({"width": 1, "height": 1, "background": "{{color}}",
    "params": {"color": {"type": "color", "default": "red"}, "tag": {"type": "list", "default": []},
               "photo": {"type": "asset", "optional": true}},
    "draw": [{"if": "photo", "type": "image", "src": "{{photo}}"}]})";
constexpr const char* kSwatchUrl = "/v1/templates/a/swatch/render";

// A server whose store holds the swatch.
struct SwatchServer : TestServer {
  explicit SwatchServer(std::vector<std::string> flags = {},
                        std::vector<std::string> environment = {})
      : TestServer(std::move(flags), std::move(environment)) {
    EXPECT_EQ(client.put("/v1/templates/a/swatch", kSwatch).status, 201);
  }

  Response get(const std::string& query, const std::string& etag = {}) {
    const std::string header = etag.empty() ? "" : "If-None-Match: " + etag + "\r\n";
    return client.exchange(requestText("GET", kSwatchUrl + query, {}, header));
  }

  HttpClient client = connect();
};

// The query of the signed URL.
std::string signedQuery(const std::string& query, const std::string& key,
                        std::vector<std::string> flags = {}) {
  const std::string url = signedUrl(kSwatchUrl + query, key, std::move(flags));
  return url.substr(url.find('?'));
}

TEST(StoredTemplates, AreCheckedKeptListedAndRemoved) {
  SwatchServer server;
  HttpClient& client = server.client;
  const std::string path = "/v1/templates/a/swatch";
  EXPECT_TRUE(isProblem(client.put(path, R"({"params": {}, "width": "{{w}}", "height": 1})"), 422,
                        "invalid_value", "/width"));
  EXPECT_TRUE(isProblem(client.put(path, "{"), 400, "invalid_json"));
  EXPECT_TRUE(isProblem(client.put(kSwatchUrl, kSwatch), 400, "bad_request"));
  EXPECT_EQ(client.get(path).body, kSwatch);
  const auto list = nlohmann::json::parse(client.get("/v1/templates").body).at("templates");
  ASSERT_EQ(list.size(), 1);
  EXPECT_EQ(list[0].at("name"), "a/swatch");
  EXPECT_EQ(client.remove(path).status, 204);
  EXPECT_TRUE(isProblem(server.get(""), 404, "not_found"));
}

TEST(StoredTemplates, RenderWithPostedOrQueriedParams) {
  SwatchServer server;
  EXPECT_EQ(pixelOf(server.client.post(kSwatchUrl, "").body, 0, 0), kRed);
  EXPECT_EQ(pixelOf(server.client.post(kSwatchUrl, R"({"color": "blue"})").body, 0, 0), kBlue);
  EXPECT_EQ(pixelOf(server.get("?color=rgb(0,+0,+255)&tag=a&tag=b").body, 0, 0), kBlue);
  EXPECT_EQ(server.get("?response=json").headers.at("Content-Type"), "application/json");
  const Response refused = server.get("?colour=blue");
  EXPECT_TRUE(isProblem(refused, 422, "unknown_key", "/params/colour"));
  EXPECT_FALSE(refused.headers.contains("Cache-Control"));
}

TEST(StoredTemplates, TakeParamsFromAFormsParts) {
  SwatchServer server;
  const auto post = [&](const NamedValues& parts, const std::string& query = "") {
    return server.client.exchange(formRequestText(kSwatchUrl + query, parts));
  };
  EXPECT_EQ(pixelOf(post({{"color", "blue"}}).body, 0, 0), kBlue);
  EXPECT_EQ(pixelOf(post({{"photo", pngOfOnePixel(kBlue)}}).body, 0, 0), kBlue);
  EXPECT_EQ(pixelOf(post({{"photo", ""}, {"color", ""}}).body, 0, 0), kRed);
  EXPECT_EQ(pixelOf(post({{"color", "lime"}}, "?color=blue").body, 0, 0), kBlue);
  EXPECT_EQ(pixelOf(post({{"color", "lime"}, {"params", R"({"color": "blue"})"}}).body, 0, 0),
            kBlue);
  EXPECT_TRUE(isProblem(post({{"color", "bleu"}}), 422, "invalid_value", "/params/color"));
}

TEST(StoredTemplates, RefuseAFormFieldThatIsNoParam) {
  SwatchServer server;
  const auto post = [&](const NamedValues& fields) {
    return server.client.exchange(formRequestText(kSwatchUrl, {{"spare.png", "x"}}, fields));
  };
  EXPECT_EQ(pixelOf(post({{"color", "blue"}, {"params", "{}"}}).body, 0, 0), kBlue);
  EXPECT_TRUE(isProblem(post({{"colour", "blue"}}), 422, "unknown_key", "/params/colour"));
}

TEST(StoredTemplates, TheETagFollowsTheTemplateTheParamsAndTheAssets) {
  SwatchServer server;
  const std::string query = "?photo=store:dot.png&color=lime";
  server.client.put("/v1/assets/dot.png", pngOfOnePixel(kRed));
  const std::string etag = server.get(query).headers.at("ETag");

  const Response unchanged = server.get("?color=lime&photo=store:dot.png", "\"x\", W/" + etag);
  EXPECT_EQ(unchanged.status, 304);
  EXPECT_EQ(unchanged.headers.at("ETag"), etag);
  EXPECT_EQ(server.get(query, "\"x\"\r\nIf-None-Match: " + etag).status, 304);
  EXPECT_EQ(server.get(query, "\"x\"\r\nIf-Match: " + etag).status, 200);
  EXPECT_EQ(server.get(query, etag + "\r\nIf-Match: \"x\"").status, 412);
  EXPECT_EQ(unchanged.headers.at("Cache-Control"), "max-age=3600");
  EXPECT_EQ(server.get(query + "&tag=a", etag).status, 200);

  server.client.put("/v1/assets/dot.png", pngOfOnePixel(kBlue));
  EXPECT_EQ(pixelOf(server.get(query, etag).body, 0, 0), kBlue);
  server.client.remove("/v1/assets/dot.png");
  EXPECT_EQ(server.get(query, etag).status, 422);
  server.client.put("/v1/assets/dot.png", pngOfOnePixel(kRed));
  EXPECT_EQ(server.get(query, etag).status, 304);

  SwatchServer other;
  other.client.put("/v1/assets/dot.png", pngOfOnePixel(kRed));
  EXPECT_EQ(other.get(query, etag).status, 304);
  other.client.put("/v1/templates/a/swatch", std::string(kSwatch) + '\n');
  EXPECT_EQ(other.get(query, etag).status, 200);
}

TEST(SignedUrls, AnyKeyMayMatch) {
  SwatchServer server({"--signing-key", "old", "--signing-key", "new", "--cache-max-age", "99"});
  for (const char* key : {"old", "new"}) {
    const Response response = server.get(signedQuery("?color=%2300f", key));
    EXPECT_EQ(pixelOf(response.body, 0, 0), kBlue);
    EXPECT_EQ(response.headers.at("Cache-Control"), "public, max-age=99");
  }
  server.client.send(requestText("HEAD", kSwatchUrl + signedQuery("", "new")));
  EXPECT_TRUE(server.client.receiveHeader().headers.contains("ETag"));
  // The order of names and the spelling of a value are not signed.
  const std::string query = signedQuery("?color=red&tag=a+b&tag=c", "new");
  EXPECT_EQ(
      server.get("?tag=a%20%62&" + query.substr(query.find("sig=")) + "&color=red&tag=c").status,
      200);

  const std::string caching =
      server.get(signedQuery("", "new", {"--expires", "60"})).headers.at("Cache-Control");
  EXPECT_LE(std::stoi(caching.substr(caching.find('=') + 1)), 60);
}

TEST(SignedUrls, TheVariableHoldsAListOfKeys) {
  const std::string keys = "OFFSTAGE_SIGNING_KEY=new, old";
  SwatchServer server({}, {keys});
  EXPECT_EQ(server.get(signedQuery("", "new")).status, 200);
  EXPECT_EQ(server.get(signedQuery("", "old")).status, 200);
  EXPECT_EQ(server.get(signedQuery("", "new, old")).status, 403);
  EXPECT_EQ(runOffstage({"sign", kSwatchUrl}, {.environment = {keys}}).out,
            kSwatchUrl + signedQuery("", "new") + '\n');
  EXPECT_EQ(runOffstage({"sign", kSwatchUrl}, {.environment = {keys + ','}}).status, 2);
  EXPECT_EQ(
      runOffstage({"sign", kSwatchUrl}, {.environment = {"OFFSTAGE_SIGNING_KEY=new\r\n"}}).out,
      kSwatchUrl + signedQuery("", "new") + '\n');
}

TEST(SignedUrls, AreRefusedWithoutAWorker) {
  SwatchServer server({"--signing-key", "key"});
  server.freezeWorker();
  const std::string good = signedQuery("?tag=a&tag=b", "key");
  const std::string sig = good.substr(good.find("&sig="));
  for (const std::string& query :
       {std::string("?tag=a&tag=b"), "?tag=b&tag=a" + sig, "?tag=a%26tag%3Db" + sig,
        good + "&color=red", good + "&exp=99999999999", good + sig, good + "0",
        good.substr(0, good.size() - 1), signedQuery("?tag=a&tag=b", "other")}) {
    EXPECT_TRUE(isProblem(server.get(query), 403, "bad_signature")) << query;
  }
  EXPECT_TRUE(isProblem(server.client.get("/v1/templates/b/render" + good), 403, "bad_signature"));
  EXPECT_TRUE(isProblem(server.get(signedQuery("?exp=1000", "key")), 403, "url_expired"));
  EXPECT_TRUE(isProblem(server.get(signedQuery("?exp=soon", "key")), 400, "bad_request"));
}

TEST(SignedUrls, NeedAKeyAndATemplatesUrl) {
  EXPECT_EQ(runOffstage({"sign", kSwatchUrl}).status, 2);
  EXPECT_EQ(runOffstage({"sign", kSwatchUrl, "--signing-key", ""}).status, 2);
  EXPECT_EQ(runOffstage({"serve", "--listen", "127.0.0.1:0", "--signing-key", ""}).status, 2);
  EXPECT_EQ(
      runOffstage({"serve", "--listen", "127.0.0.1:0"}, {.environment = {"OFFSTAGE_SIGNING_KEY="}})
          .status,
      2);
  EXPECT_EQ(runOffstage({"sign", "/v1/render", "--signing-key", "key"}).status, 2);
}

}  // namespace
}  // namespace offstage
