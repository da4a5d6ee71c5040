#include <brotli/encode.h>
#include <zstd.h>

#include "tests/deflated.hpp"
#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string gzipped(const std::string& body) { return deflated(body, kGzipBits); }

std::string brotliOf(const std::string& body) {
  size_t size = BrotliEncoderMaxCompressedSize(body.size());
  std::string packed(size, '\0');
  BrotliEncoderCompress(4, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_GENERIC, body.size(),
                        reinterpret_cast<const uint8_t*>(body.data()), &size,
                        reinterpret_cast<uint8_t*>(packed.data()));
  return packed.substr(0, size);
}

std::string zstdOf(const std::string& body) {
  std::string packed(ZSTD_compressBound(body.size()), '\0');
  return packed.substr(0, ZSTD_compress(packed.data(), packed.size(), body.data(), body.size(), 1));
}

// Pairs of a Content-Encoding and `body` as it would be sent with that.
std::vector<std::pair<std::string, std::string>> inEveryCoding(const std::string& body) {
  return {{"gzip", gzipped(body)},
          {"X-GZIP", gzipped(body.substr(0, 9)) + gzipped(body.substr(9))},
          {"deflate", deflated(body)},
          {"deflate", deflated(body, -kZlibBits)},
          {"br", brotliOf(body)},
          {"zstd", zstdOf(body.substr(0, 9)) + zstdOf(body.substr(9))},
          {"gzip,aws-chunked", gzipped(body)},
          {"UTF-8, br\r\ncontent-encoding: gzip", gzipped(brotliOf(body))}};
}

std::string codedResponse(const std::string& coding, const std::string& body) {
  return responseText(200, body, "Content-Encoding: " + coding + "\r\n");
}

// Every URL here, allowed or not, is on one of these three mocks.
class Fetching : public testing::Test {
 protected:
  Fetching() {
    for (MockOrigin* origin : {&first, &stranger}) origin->serve("/a.png", red);
    second.serve("/a.png", blue);
  }
  ~Fetching() override { EXPECT_THAT(stranger.targets(), IsEmpty()); }

  Response show(const std::string& url) { return server.render(showing(url)); }
  testing::AssertionResult fails(const std::string& url, int status, std::string_view code) {
    return isProblem(show(url), status, code, "/draw/0/src");
  }

  const std::string red = pngOfOnePixel(kRed);
  const std::string blue = pngOfOnePixel(kBlue);
  MockOrigin first;
  MockOrigin second;
  MockOrigin stranger;
  TestServer server{{"--max-body", "10000"},
                    {"OFFSTAGE_FETCH_ORIGIN=" + first.url() + ", " + second.url("/\n"),
                     "http_proxy=" + stranger.url(), "no_proxy=", "NO_PROXY="}};
};

TEST_F(Fetching, IsOffByDefault) {
  const Response refusal = TestServer().render(showing(stranger.url("/a.png")));
  EXPECT_TRUE(isProblem(refusal, 422, "asset_forbidden", "/draw/0/src"));
  EXPECT_THAT(refusal.body, HasSubstr("--fetch-origin"));
}

TEST_F(Fetching, ReadsAllowedOriginsAfreshForEachRender) {
  EXPECT_EQ(colorOf(show(first.url("/a.png"))), kRed);
  EXPECT_EQ(colorOf(show(second.url("/a.png"))), kBlue);
  first.serve("/a.png", blue);
  EXPECT_EQ(colorOf(show(first.url("/a.png"))), kBlue);
}

TEST_F(Fetching, TakesAUrlAsABrowserShowsIt) {
  first.serve("/my%20caf%c3%a9%2B.png?s=a%2Fb&t=1+2", red);
  EXPECT_EQ(colorOf(show("HTTP" + first.url("/my café%2B.png?s=a%2Fb&t=1+2#top").substr(4))), kRed);
}

TEST_F(Fetching, WorksOnTheCommandLine) {
  const auto render = [&](const std::string& url) {
    return runOffstage({"render", "--fetch-origin", first.url(), "-", "-o", "-"},
                       {.input = showing(url)});
  };
  EXPECT_EQ(pixelOf(render(first.url("/a.png")).out, 0, 0), kRed);
  EXPECT_EQ(render(first.url("/missing")).status, 3);
  EXPECT_EQ(runOffstage({"info", "--fetch-origin", first.url("/folder/")}).status, 2);
}

TEST_F(Fetching, RefusesOtherOrigins) {
  const std::string strangerWithoutScheme = stranger.url("/a.png").substr(7);
  for (const std::string& url :
       {stranger.url("/a.png"), first.url("@" + strangerWithoutScheme),
        stranger.url("/" + first.url()), "https" + first.url("/a.png").substr(4)}) {
    EXPECT_TRUE(fails(url, 422, "asset_forbidden")) << url;
  }
  EXPECT_THAT(first.targets(), IsEmpty());
}

TEST_F(Fetching, HoldsRedirectsToTheSameList) {
  first.redirect("/across", second.url("/deep/relative"));
  second.redirect("/deep/relative", "../a.png");
  EXPECT_EQ(colorOf(show(first.url("/across"))), kBlue);

  first.redirect("/away", stranger.url("/a.png"));
  EXPECT_TRUE(fails(first.url("/away"), 422, "asset_forbidden"));
  const TempFolder folder;
  first.redirect("/file", "file://" + folder.write("a.png", red));
  EXPECT_TRUE(fails(first.url("/file"), 502, "fetch_failed"));
  first.redirect("/loop", "/loop");
  EXPECT_TRUE(fails(first.url("/loop"), 502, "fetch_failed"));
  EXPECT_EQ(std::ranges::count(first.targets(), "/loop"), 6);
}

TEST_F(Fetching, AFailureIsA502ThatShowsNoQuery) {
  const std::string whole = responseText(200, red);
  first.answer("/cut", whole.substr(0, whole.size() - 1));
  first.answer("/broken", responseText(500, red));
  first.answer("/garbage", "not HTTP");
  for (const char* target : {"/missing", "/cut", "/broken", "/garbage"}) {
    EXPECT_TRUE(fails(first.url(target), 502, "fetch_failed")) << target;
  }
  EXPECT_THAT(show(first.url("/missing?key=secret")).body,
              testing::AllOf(HasSubstr("status 404"), Not(HasSubstr("secret"))));
  const auto problem = [&](const char* target) {
    return nlohmann::json::parse(show(first.url(target)).body);
  };
  first.redirect("/moved", "/missing");
  EXPECT_EQ(problem("/moved")["originStatus"], 404);
  EXPECT_EQ(problem("/broken")["originStatus"], 500);
  EXPECT_FALSE(problem("/garbage").contains("originStatus"));
}

TEST_F(Fetching, StopsAtTheSizeLimitWhateverTheHeadersSay) {
  const std::string tooLarge = red + std::string(10'000, '\0');
  first.serve("/declared", tooLarge);
  first.answer("/undeclared", "HTTP/1.1 200 OK\r\n\r\n" + tooLarge);
  first.answer("/packed", codedResponse("gzip", gzipped(tooLarge)));
  for (const char* target : {"/declared", "/undeclared", "/packed"}) {
    EXPECT_TRUE(fails(first.url(target), 422, "limit_exceeded")) << target;
  }
}

TEST_F(Fetching, IgnoresAContentEncodingThatIsNone) {
  for (const char* coding : {"aws-chunked", "UTF-8", "identity", "binary, 7bit", ""}) {
    first.answer("/a.png", codedResponse(coding, blue));
    EXPECT_EQ(colorOf(show(first.url("/a.png"))), kBlue) << coding;
  }
  EXPECT_EQ(first.targets().size(), 5);
  first.answer("/moved", responseText(302, "x", "Location: /a.png\r\nContent-Encoding: gzip\r\n"));
  EXPECT_EQ(colorOf(show(first.url("/moved"))), kBlue);
}

TEST_F(Fetching, DecodesRealCodingsUpToTheLimit) {
  constexpr size_t kLimit = 200'000;  // Several of a decoder's steps.
  const TestServer roomy({"--fetch-origin", first.url(), "--max-body", std::to_string(kLimit)});
  const auto fetch = [&](const std::string& coding, const std::string& body) {
    first.answer("/atlas", codedResponse(coding, body));
    return roomy.render(showingFrameOf(first.url("/atlas")));
  };
  std::string atlas = atlasWithPage("a.png");
  atlas.insert(1, kLimit - red.size() - atlas.size(), ' ');
  for (const auto& [coding, body] : inEveryCoding(atlas)) {
    EXPECT_EQ(colorOf(fetch(coding, body)), kRed) << coding;
    EXPECT_THAT(fetch(coding, body.substr(0, body.size() - 2)).body, HasSubstr("fetch_failed"));
    EXPECT_THAT(fetch(coding, red).body, HasSubstr("fetch_failed")) << coding;
  }
  for (const auto& [coding, body] : inEveryCoding(atlas + ' ')) {
    EXPECT_THAT(fetch(coding, body).body, HasSubstr("a.png\\\" is too large")) << coding;
  }
  for (const auto& [coding, body] : inEveryCoding(atlas + atlas)) {
    EXPECT_THAT(fetch(coding, body).body, HasSubstr("atlas\\\" is too large")) << coding;
  }
}

TEST_F(Fetching, TheSizeLimitIsForAllOfARendersUrls) {
  first.serve("/atlas.json", atlasWithPage("page.png") + std::string(6'000, ' '));
  first.serve("/page.png", red + std::string(6'000, '\0'));
  EXPECT_EQ(colorOf(show(first.url("/page.png"))), kRed);
  EXPECT_THAT(server.render(showingFrameOf(first.url("/atlas.json"))).body,
              HasSubstr("may fetch 10000 bytes in all"));
}

TEST_F(Fetching, GivesUpOnASilentOrigin) {
  first.answer("/silent", "");
  const TestServer impatient({"--fetch-origin", first.url(), "--fetch-timeout", "0.05"});
  const Response failure = impatient.render(showing(first.url("/silent")));
  EXPECT_TRUE(isProblem(failure, 502, "fetch_failed", "/draw/0/src"));
  EXPECT_THAT(failure.body, HasSubstr("--fetch-timeout"));
}

TEST_F(Fetching, AnAtlasFindsItsPageOnItsOwnOrigin) {
  first.serve("/art/atlas.json?v=1/2", atlasWithPage("page #1.png"));
  first.serve("/art/page%20%231.png", blue);
  EXPECT_EQ(colorOf(server.render(showingFrameOf(first.url("/art/atlas.json?v=1/2")))), kBlue);

  first.serve("/", atlasWithPage("../a.png"));
  EXPECT_EQ(colorOf(server.render(showingFrameOf(first.url()))), kRed);

  first.serve("/abroad.json", atlasWithPage(second.url("/a.png")));
  EXPECT_TRUE(isProblem(server.render(showingFrameOf(first.url("/abroad.json"))), 422,
                        "asset_forbidden", "/draw/0/frame"));
  // Of //HOST/a.png, as of any absolute path in an atlas, only the file name counts.
  first.serve("/abroad.json", atlasWithPage(second.url("/a.png").substr(5)));
  EXPECT_EQ(colorOf(server.render(showingFrameOf(first.url("/abroad.json")))), kRed);
  EXPECT_THAT(second.targets(), IsEmpty());
}

TEST_F(Fetching, FetchesAUrlOnceForAllFrames) {
  const Response response =
      server.render(fmt::format(R"({{"width": 1, "height": 1, "frames": {{"count": 3, "fps": 1}},
      "draw": [{{"type": "image", "src": "{0}"}}, {{"type": "image", "src": "{0}"}}]}})",
                                first.url("/a.png")));
  EXPECT_EQ(response.status, 200);
  EXPECT_THAT(first.targets(), ElementsAre("/a.png"));
}

}  // namespace
}  // namespace offstage
