#include "server/base/files/files.hpp"
#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

// The test vector of docs/guides/thumbnails.md.
constexpr const char* kVectorTarget =
    "/v1/templates/card/render?tag=c%2B%2B&tag=a%2Fb"
    "&title=Caf%C3%A9%20%26%20tea%20%28it%27s%2050%25%20off%21%29"
    "&sig=8abaa652c98dc8d03b7b75be9cde969c4db7e6a53c5a834d1b126e6e0e3fdcdb";

TEST(SignCommand, AgreesWithTheGuidesTestVector) {
  const std::string url =
      "https://img.example.com/v1/templates/card/render"
      "?title=Café+%26 tea (it's 50%25 off!)&tag=c%2b%2b&tag=a/b&sig=old";
  EXPECT_EQ(runOffstage({"sign", url}, {.environment = {"OFFSTAGE_SIGNING_KEY=secret"}}).out,
            std::string("https://img.example.com") + kVectorTarget + '\n');
  const std::string target = kVectorTarget;
  const std::string guide = readFile(OFFSTAGE_SOURCE_DIR "/docs/guides/thumbnails.md", INT32_MAX);
  EXPECT_THAT(guide, testing::HasSubstr(target.substr(0, target.find("&sig="))));
  EXPECT_THAT(guide, testing::HasSubstr(target.substr(target.rfind('=') + 1)));
}

}  // namespace
}  // namespace offstage
