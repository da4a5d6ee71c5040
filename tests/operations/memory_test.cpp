#include <fmt/core.h>
#include <zlib.h>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/metrics.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

constexpr const char* kMemoryRestarts = R"(worker_restarts_total{reason="memory"})";

std::vector<std::string> flagsForRoomOf(int megabytes) {
  const double fresh = metricOf(TestServer(), "workers_resident_bytes");
  return {fmt::format("--max-worker-memory={:.0f}", fresh + (megabytes << 20))};
}

TEST(WorkerMemory, AJobThatPassesTheCapFailsAlone) {
  const TestServer server(flagsForRoomOf(100));
  // WebP needs the whole frame at once.
  HttpClient greedy = server.beginRender(
      R"({"width": 8000, "height": 8000, "background": "red", "output": {"format": "webp"}})");
  HttpClient waiting = server.beginRender(kFlag);
  EXPECT_TRUE(isProblem(greedy.receive(), 500, "out_of_memory"));
  EXPECT_TRUE(isFlag(waiting.receive().body));
  EXPECT_EQ(metricOf(server, kMemoryRestarts), 1);
}

TEST(WorkerMemory, APosterNeedsFarLessThanItsPixels) {
  const TestServer server(flagsForRoomOf(70));
  for (const std::string format : {"png", "jpeg"}) {
    // 139 MB of pixels.
    HttpClient poster = server.beginRender(R"({"width": 4961, "height": 7016, "background": "tan",
        "output": {"format": ")" + format + R"("}, "draw": [{"type": "text", "text": "Sale",
        "size": 900, "y": 3000, "shadow": {"blur": 40}}]})");
    EXPECT_EQ(poster.receive().status, 200) << format;
  }
}

TEST(WorkerMemory, CachesThatNearTheCapFailNoRequest) {
  const TestServer server(flagsForRoomOf(32));
  for (uint8_t red = 0; metricOf(server, kMemoryRestarts) == 0; ++red) {
    ASSERT_LT(red, 200);
    const Rgba8 color{red, 0, 0, 255};
    const Response response = server.connect().exchange(formRequestText(
        "/v1/render", {{"document", showing("a")}, {"a", pngOfOneColor(color, 400)}}));
    ASSERT_EQ(pixelOf(response.body, 0, 0), color);
  }
}

TEST(WorkerMemory, NewFontsAndImagesStayWithinTheCacheBudget) {
  const TestServer server({"--max-cache-bytes=8000000", "--max-idle-memory=9000000000"});
  const double fresh = metricOf(server, "workers_resident_bytes");
  const std::string font = contentsOf("/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf");
  const std::string document = R"({"width": 40, "height": 20, "strict": true,
    "fonts": [{"family": "Brand", "src": "font"}],
    "draw": [{"type": "image", "src": "a"}, {"type": "text", "text": "Hi", "font": "Brand"}]})";
  // Over 200 MB in all.
  for (uint8_t red = 0; red < 80; ++red) {
    const Response response = server.connect().exchange(
        formRequestText("/v1/render", {{"document", document},
                                       {"font", font + std::string(2'000'000 + red, '\0')},
                                       {"a", pngOfOneColor({red, 0, 0, 255}, 400)}}));
    ASSERT_EQ(response.status, 200) << response.body;
  }
  // The margin is for a request's own memory, and what is freed but not yet given back.
  EXPECT_LT(metricOf(server, "workers_resident_bytes") - fresh, 8e6 + 48e6);
  EXPECT_EQ(metricOf(server, kMemoryRestarts), 0);
}

TEST(WorkerMemory, AnIdleWorkerThatHasGrownIsReplacedWhileTheServerStaysReady) {
  const TestServer server({"--max-idle-memory=1"});
  const double fresh = metricOf(server, "workers_resident_bytes");
  const std::string png = pngOfOneColor(kRed, 1500);  // Made first, so the worker is not yet idle.
  for (int sent = 0; metricOf(server, "workers_resident_bytes") < 1.6 * fresh; ++sent) {
    ASSERT_LT(sent, 100);
    server.connect().exchange(formRequestText(
        "/v1/render", {{"document", showing("a")}, {"a", png + std::to_string(sent)}}));
  }
  waitUntil("a new worker runs", [&] {
    EXPECT_EQ(server.connect().get("/readyz").status, 200);
    return metricOf(server, R"(worker_restarts_total{reason="idle_memory"})") >= 1 &&
           metricOf(server, "workers") == 1;
  });
  EXPECT_LT(metricOf(server, "workers_resident_bytes"), 1.25 * fresh);
  EXPECT_TRUE(isFlag(server.beginRender(kFlag).receive().body));
}

TEST(WorkerMemory, ACapBelowANewWorkersSizeIsRefusedAtTheStart) {
  const Outcome outcome =
      runOffstage({"serve", "--listen=127.0.0.1:0", "--workers=1", "--max-worker-memory=4096"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::HasSubstr("--max-worker-memory is 4096 bytes"));
}

// 65,536 pixels on each side, by its header.
std::string pngThatClaimsBillions() {
  std::string png = pngOfOnePixel(kRed);
  png.replace(16, 8, "\0\1\0\0\0\1\0\0", 8);
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17);
  for (int i = 0; i < 4; ++i) png[29 + i] = static_cast<char>(sum >> (24 - 8 * i));
  return png;
}

// Under this cap, a refusal that came after the allocation would be a 500.
TEST(WorkerMemory, HugeWorkIsRefusedBeforeItTakesAny) {
  const TestServer server(flagsForRoomOf(100));
  std::string layers = R"({"type": "pushTint", "color": "white"})";
  for (int i = 0; i < 3000; ++i) {
    layers += R"(, {"type": "pushLayer", "blur": 4}, {"type": "ellipse", "width": 4000,
                 "height": 4000, "fill": "red"}, {"type": "popLayer"})";
  }
  for (
      const std::string& list : std::vector<std::string>{
          layers, R"({"type": "image", "src": "bomb"})",
          R"({"type": "rect", "width": 9, "height": 9, "fill": "red", "shadow": {"blur": 1e8}})",
          R"({"type": "line", "points": [0, 9, 4000, 9], "stroke": "red", "dash": [1e-6, 1e-6]})"}) {
    const std::string document = R"({"width": 4000, "height": 4000, "draw": [)" + list + "]}";
    const Response response = server.connect().exchange(
        formRequestText("/v1/render", {{"document", document}, {"bomb", pngThatClaimsBillions()}}));
    EXPECT_THAT(response.body, testing::ContainsRegex("limit_exceeded.*--max-"))
        << list.substr(0, 80);
  }
}

}  // namespace
}  // namespace offstage
