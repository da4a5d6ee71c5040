#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "server/diff/receipt.hpp"
#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/metrics.hpp"

namespace offstage {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kShaded = R"({"width": 9, "height": 9, "scene": {"width": 9, "height": 9,
    "shader": {"code": "void mainImage(out vec4 c, in vec2 at) { c = vec4(at / 9.0, 0, 1); }"}}})";
constexpr std::string_view kMesh = R"({"width": 9, "height": 9, "scene": {"type": "mesh",
    "positions": [0,0,0, 1,0,0, 0,1,0]}})";

std::string inTexture(std::string_view picture) {
  return fmt::format(R"({{"width": 20, "height": 20, "textures": {{"t": {}}},
      "draw": [{{"type": "image", "src": "texture:t", "x": 2.5}}]}})",
                     picture);
}

std::string deviceOf(const Response& response) {
  return nlohmann::json::parse(response.headers.at("Offstage-Stats")).at("device");
}

bool hasMesa(pid_t process) {
  return procFile(process, "maps").find("libEGL_mesa") != std::string::npos;
}

TEST(SimdDevice, OpensEglOnlyForAFrameThatNeedsIt) {
  TestServer simd({"--allow-shaders"}, {"OFFSTAGE_DEVICE=simd"});
  const TestServer cpu({"--allow-shaders"});
  const pid_t worker = simd.process().children().at(0);
  EXPECT_EQ(deviceOf(simd.render(inTexture(kFlag))), "simd");
  EXPECT_FALSE(hasMesa(worker));

  for (const std::string& document :
       {std::string(kMesh), std::string(kShaded), inTexture(kMesh), inTexture(kShaded)}) {
    const Response onEgl = simd.render(document);
    ASSERT_EQ(onEgl.status, 200) << onEgl.body;
    EXPECT_EQ(deviceOf(onEgl), "cpu");
    EXPECT_TRUE(onEgl.body == cpu.render(document).body) << document;

    const Response next = simd.render(kFlag);
    EXPECT_EQ(deviceOf(next), "simd");
    EXPECT_TRUE(isFlag(next.body));
  }
  EXPECT_TRUE(hasMesa(worker));
}

TEST(SimdDevice, WithoutMesaDraws2dAndSaysWhatTheRestNeeds) {
  const TestServer server({"--device=simd"}, {"__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null"});
  const Response refused = server.render(kMesh);
  EXPECT_TRUE(isProblem(refused, 500, "device_unavailable"));
  EXPECT_THAT(refused.body, AllOf(HasSubstr("need EGL"), HasSubstr("libegl-mesa0")));
  EXPECT_TRUE(isFlag(server.render(kFlag).body));
  EXPECT_EQ(metricOf(server, R"(worker_restarts_total{reason="device"})"), 0);
}

TEST(SimdDevice, InfoNamesItsInstructions) {
  EXPECT_THAT(runOffstage({"info", "--device", "simd:scalar"}).out,
              AllOf(HasSubstr(R"("kind": "simd")"), HasSubstr(R"("instructions": "scalar")")));
  EXPECT_EQ(runOffstage({"info", "--device", "simd:altivec"}).status, 3);
  EXPECT_EQ(runOffstage({"info", "--device", "simd:"}).status, 2);
}

TEST(SimdDevice, AReceiptNamesTheDeviceThatDrewAndNoProcessor) {
  const TempFolder folder;
  folder.write("flat.test.json", kFlag);
  folder.write("mesh.test.json", kMesh);
  ASSERT_EQ(
      runOffstage({"test", ".", "--update", "--device=simd"}, {.folder = folder.path()}).status, 0);
  const auto receiptOf = [&](std::string_view golden) {
    return server::readReceipt(folder.read(golden)).value();
  };
  EXPECT_EQ(receiptOf("flat.golden.png").renderer, "simd");
  EXPECT_THAT(receiptOf("mesh.golden.png").renderer, HasSubstr("llvmpipe"));
}

}  // namespace
}  // namespace offstage
