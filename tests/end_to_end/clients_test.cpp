#include "server/base/files.hpp"
#include "tests/end_to_end/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

// The test vector of docs/thumbnails.md.
constexpr const char* kVectorTitle = "Café & tea (it's 50% off!)";
constexpr const char* kVectorTarget =
    "/v1/templates/card/render?tag=c%2B%2B&tag=a%2Fb"
    "&title=Caf%C3%A9%20%26%20tea%20%28it%27s%2050%25%20off%21%29"
    "&sig=8abaa652c98dc8d03b7b75be9cde969c4db7e6a53c5a834d1b126e6e0e3fdcdb";

std::string inClients(const std::string& name) {
  return OFFSTAGE_SOURCE_DIR "/examples/clients/" + name;
}

// Width and height, from the frame header of a baseline JPEG.
std::pair<int, int> sizeOfJpeg(const std::string& jpeg) {
  const size_t frame = jpeg.find("\xFF\xC0");
  const auto word = [&](size_t at) {
    return static_cast<uint8_t>(jpeg.at(frame + at)) * 256 +
           static_cast<uint8_t>(jpeg.at(frame + at + 1));
  };
  return {word(7), word(5)};
}

class Clients : public testing::TestWithParam<const char*> {};

TEST_P(Clients, MakeAThumbnailAndSignAUrl) {
  const TestServer server({"--signing-key", "secret"});
  for (const std::string name : {"thumbnail", "card"}) {
    const std::string text = readFile(inClients(name + ".json"), INT32_MAX);
    ASSERT_EQ(server.connect().put("/v1/templates/" + name, text).status, 201);
  }
  const std::string origin = "http://127.0.0.1:" + std::to_string(server.port());
  const Launch client{.environment = {"OFFSTAGE_URL=" + origin, "OFFSTAGE_SIGNING_KEY=secret\r\n",
                                      "no_proxy=127.0.0.1"},
                      .program = inClients(GetParam())};

  const TempFolder folder;
  const std::string photo =
      server.render(R"({"width": 900, "height": 600, "background": "red"})").body;
  const Outcome made =
      Process({"thumbnail", folder.write("photo", photo), folder / "out"}, client).wait();
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(sizeOfJpeg(folder.read("out")), std::pair(400, 267));
  const Outcome refused =
      Process({"thumbnail", folder.write("notes", "no picture"), folder / "bad"}, client).wait();
  EXPECT_NE(refused.status, 0);
  EXPECT_FALSE(folder.has("bad"));

  EXPECT_EQ(Process({"card-url", kVectorTitle, "c++", "a/b"}, client).wait().out,
            origin + kVectorTarget + '\n');
  EXPECT_EQ(pixelOf(server.connect().get(kVectorTarget).body, 1199, 629),
            (Rgba8{0x43, 0x38, 0xca, 255}));
}

INSTANTIATE_TEST_SUITE_P(Guide, Clients, testing::Values("client.sh", "client.mjs", "client.py"));

TEST(SignCommand, AgreesWithTheGuidesTestVector) {
  const std::string url =
      "https://img.example.com/v1/templates/card/render"
      "?title=Café+%26 tea (it's 50%25 off!)&tag=c%2b%2b&tag=a/b&sig=old";
  EXPECT_EQ(runOffstage({"sign", url}, {.environment = {"OFFSTAGE_SIGNING_KEY=secret"}}).out,
            std::string("https://img.example.com") + kVectorTarget + '\n');
  const std::string target = kVectorTarget;
  const std::string guide = readFile(OFFSTAGE_SOURCE_DIR "/docs/thumbnails.md", INT32_MAX);
  EXPECT_THAT(guide, testing::HasSubstr(target.substr(0, target.find("&sig="))));
  EXPECT_THAT(guide, testing::HasSubstr(target.substr(target.rfind('=') + 1)));
}

}  // namespace
}  // namespace offstage
