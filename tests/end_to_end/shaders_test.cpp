#include <fmt/core.h>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

std::string shading(std::string_view body, int side = 2) {
  return fmt::format(R"({{"width": {0}, "height": {0}, "scene": {{"shader":
      {{"code": "void mainImage(out vec4 c, in vec2 p) {{ {1} }}"}} }} }})",
                     side, body);
}

const std::string kRedShading = shading("c = vec4(1, 0, 0, 1);");

TEST(Shaders, AServerRunsNoneUnlessAllowed) {
  const TestServer server({}, {"OFFSTAGE_ALLOW_SHADERS=false"});
  const Response refused = server.render(kRedShading);
  EXPECT_TRUE(isProblem(refused, 422, "shader_forbidden", "/scene/shader"));
  EXPECT_THAT(refused.body, testing::HasSubstr("--allow-shaders"));
  HttpClient client = server.connect();
  ASSERT_EQ(client.put("/v1/templates/red", kRedShading).status, 201);
  for (const Response& response :
       {client.get("/v1/templates/red/render"),
        client.post("/v1/sheets",
                    R"({"sprites": [{"name": "a", "document": )" + kRedShading + "}]}")}) {
    EXPECT_EQ(response.status, 422);
    EXPECT_THAT(response.body, testing::HasSubstr("shader_forbidden"));
  }
  EXPECT_EQ(pixelOf(TestServer({}, {"OFFSTAGE_ALLOW_SHADERS=1"}).render(kRedShading).body, 0, 0),
            kRed);
}

TEST(Shaders, OneThatFailsCostsOnlyItsOwnRequest) {
  TestServer server({"--allow-shaders"});
  const std::vector<pid_t> workers = server.process().children();
  for (const std::string& document : {shading("while (true) c += 1.0;", 1000), shading("c = 1;")}) {
    EXPECT_TRUE(isProblem(server.render(document), 422, "invalid_shader", "/scene/shader/code"));
    EXPECT_TRUE(isFlag(server.render(kFlag).body));
    EXPECT_EQ(pixelOf(server.render(kRedShading).body, 0, 0), kRed);
  }
  EXPECT_EQ(server.process().children(), workers);
}

TEST(Shaders, ASlowOneEndsAtTheDeadline) {
  const TestServer server({"--allow-shaders", "--timeout", "0.3"});
  const std::string slow = shading("for (int i = 0; i < 60000; ++i) c = sin(c + p.x);", 2000);
  EXPECT_TRUE(isProblem(server.render(slow), 504, "deadline_exceeded"));
  server.waitUntilReady();
}

}  // namespace
}  // namespace offstage
