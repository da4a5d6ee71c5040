#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/gl/gl_spy.hpp"
#include "tests/renderer/gl/variant_documents.hpp"

namespace offstage {
namespace {

constexpr const char* kOrdinaryCard = R"(
    {"type":"rect","width":600,"height":315,"fill":{"type":"linear","stops":[[0,"navy"],[1,"teal"]]}},
    {"type":"pushLayer","blur":20},{"type":"image","src":"photo.png","width":600,"height":200},
    {"type":"popLayer"},
    {"type":"rect","x":20,"y":20,"width":560,"height":270,"radius":14,"fill":"white",
     "stroke":"gray","shadow":{"blur":16,"y":6}},
    {"type":"image","src":"photo.png","x":400,"y":40,"width":40,"height":40,"fit":"cover","radius":20},
    {"type":"text","text":"A title","x":40,"y":40,"size":40,"shadow":{"blur":4}})";

StraightImage renderCard(const std::string& more = "") {
  return renderList({600, 315}, kOrdinaryCard + more, RandomDocuments::files()).image;
}

TEST(WarmUp, LeavesACardNothingToCompileAndChangesNoPixel) {
  const StraightImage cold = renderCard();
  GlSpy gl;
  gl.withoutWatching(warmUpRenderer);
  EXPECT_TRUE(renderCard() == cold);
  EXPECT_EQ(gl.links, 0);
  EXPECT_LE(gl.generalDraws(), 2);
}

TEST(WarmUp, LeavesSmallCallsOfAnyKindNothingToCompile) {
  GlSpy gl;
  gl.withoutWatching(warmUpRenderer);
  for (int i = 0; i < 4; ++i) {
    renderList({8, 8}, distinctShaders(168) + "," +
                           distinctShaders(14, 14, R"--(,"filter":"invert(1)")--"));
  }
  EXPECT_EQ(gl.links, 0);
}

}  // namespace
}  // namespace offstage
