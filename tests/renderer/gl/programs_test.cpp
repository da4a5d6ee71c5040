#include <gmock/gmock.h>

#include "renderer/gl/base/program_cache.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/gl/gl_spy.hpp"
#include "tests/renderer/gl/variant_documents.hpp"

namespace offstage {
namespace {

TEST(Programs, ManyInOneDocumentShareOne) {
  GlSpy gl;
  renderList({4, 4}, distinctShaders(168));
  EXPECT_EQ(gl.generalDraws(), 168);
  EXPECT_EQ(gl.links, 1);
}

TEST(Programs, OneOrTwoKindsOfCallNeedNoGeneralOne) {
  GlSpy gl;
  renderList({4, 4}, distinctShaders(2));
  EXPECT_EQ(gl.generalDraws(), 0);
  renderList({4, 4}, distinctShaders(1, 2));
  EXPECT_EQ(gl.generalDraws(), 1);
  renderList({4, 4}, distinctShaders(9, 3));
  EXPECT_EQ(gl.links, 3);
}

// With a program for each kind of call, they take over 200.
TEST(Programs, AHundredRandomDocumentsTakeFew) {
  GlSpy gl;
  for (unsigned seed = 0; seed < 100; ++seed) {
    render(RandomDocuments::document(RandomDocuments(seed).sceneAndList()),
           RandomDocuments::files());
  }
  EXPECT_LE(gl.links, 20);
}

TEST(Programs, OneThatDrawsManyPixelsIsCompiledHoweverManyThereAre) {
  GlSpy gl;
  renderList({1100, 1000}, distinctShaders(100) +
                               R"(,{"type":"rect","width":1100,"height":1000,"fill":"#f008"})");
  EXPECT_FALSE(gl.draws.back().general);
  EXPECT_EQ(gl.links, 2);
}

TEST(Programs, ThoseThatAreTooManyToKeepCountAsWork) {
  const std::string list = R"({"type":"pushTransform","scale":410},)" + distinctShaders(168);
  const Error error = refusalOf(R"({"width":1640,"height":1640,"draw":[)" + list + "]}");
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
  EXPECT_THAT(error.detail, testing::HasSubstr("many shaders"));
}

TEST(ProgramCache, CountsEachStateOfAProgram) {
  ProgramCache<char, int> cache(3);
  const auto link = [] { return 0; };
  for (const uint32_t state : {1, 2, 2}) cache.use('a', state, link);
  cache.use('b', 1, link);
  cache.trim();
  EXPECT_TRUE(cache.has('a', 1));
  EXPECT_FALSE(cache.has('b', 2));
  cache.use('b', 2, link);
  cache.trim();
  EXPECT_FALSE(cache.has('a', 1));
  EXPECT_TRUE(cache.has('b', 1));
}

}  // namespace
}  // namespace offstage
