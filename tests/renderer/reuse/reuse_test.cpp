#include <fmt/core.h>
#include <glad/gl.h>

#include "renderer/image/input/decode.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/reuse/renders.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

Request requestToDraw(const std::string& list, const std::string& members = "") {
  return {fmt::format(R"({{"width":640,"height":320,"background":"white",{}"draw":[{}]}})", members,
                      list),
          RandomDocuments::files()};
}

std::string label(const std::string& text) {
  return R"({"type":"text","x":10,"y":40,"size":12,"text":")" + text + R"("})";
}

const std::string kLowerHalf = R"({"type":"image","src":"photo.png","y":160},
    {"type":"text","x":200,"y":200,"size":40,"text":"The same"},
    {"type":"line","points":[0,300,300,170,640,310],"stroke":"red"},
    {"type":"rect","x":500,"y":170,"width":90,"height":90,
     "fill":{"type":"linear","stops":[[0,"red"],[0.5,"tan"],[1,"blue"]]}})";
constexpr double kOneTile = 64.0 * 32 / (640 * 320);

TEST(Reuse, OnlyTheChangedTileIsDrawnThoughTheAtlasesMove) {
  const auto corner = [](const std::string& text, int side) {
    return requestToDraw(
        fmt::format(R"({},{{"type":"image","src":"disc.png","x":36,"y":36,"width":{}}},{})",
                    label(text), side, kLowerHalf));
  };
  std::array requests{corner("1", 12), corner("1024", 24), corner("1", 12)};
  const std::vector<RenderResult> results = expectReuseNeverShows(requests);
  EXPECT_EQ(reusedShare(results[0]), 0);
  EXPECT_DOUBLE_EQ(reusedShare(results[1]), 1 - kOneTile);
  EXPECT_EQ(reusedShare(results[2]), 1);
}

TEST(Reuse, AChangeInsideALayerOrAClipStaysWhereItIs) {
  const std::string corners = R"({"type":"rect","width":640,"height":320,"fill":"tan"},)";
  for (const std::string push :
       {R"({"type":"pushLayer","opacity":0.5},)", R"({"type":"pushLayer","blur":4},)",
        R"({"type":"pushClip","width":640,"height":320,"radius":30},)"}) {
    std::array requests{requestToDraw(push + corners + label("1")),
                        requestToDraw(push + corners + label("2"))};
    // Each pass of a blur may spread the change to the tiles next to it.
    const double least = push.find("blur") != std::string::npos ? 0.75 : 0.85;
    EXPECT_GE(reusedShare(expectReuseNeverShows(requests)[1]), least) << push;
  }
}

TEST(Reuse, ABlurredLayerIsNotBlurredAgainUnderSomethingNew) {
  const auto veiled = [](const std::string& color) {
    return requestToDraw(R"({"type":"pushLayer","blur":5},)" + kLowerHalf + R"(,{"type":"popLayer"},
        {"type":"rect","width":640,"height":320,"fill":")" +
                         color + R"("})");
  };
  std::array requests{veiled("#0004"), veiled("#0008")};
  EXPECT_EQ(reusedShare(expectReuseNeverShows(requests)[1]), 0);

  Engine engine({}, {});
  engine.render(requests[0].document, requests[0].files);
  static const PFNGLBINDFRAMEBUFFERPROC bind = glad_glBindFramebuffer;
  glad_glBindFramebuffer = [](GLenum role, GLuint framebuffer) {
    EXPECT_EQ(framebuffer, 0) << "a layer is drawn on";
    bind(role, framebuffer);
  };
  EXPECT_GT(engine.render(requests[1].document, requests[1].files).frames[0].stats.passes, 3);
  glad_glBindFramebuffer = bind;
}

TEST(Reuse, FramesOfAnAnimationShareWhatStandsStill) {
  const auto animated = [](const std::string& format) {
    return Request{R"({"width":640,"height":320,"background":"navy","frames":{"count":5,"fps":1},
        "output":{"format":")" +
                   format + R"("},"scene":{"type":"ellipse","width":50,"height":50,
        "y":70,"fill":"gold","animate":{"x":{"keys":[[0,0],[4,300]]}}}})"};
  };
  std::array requests{animated("png"), animated("webp")};
  const std::vector<RenderResult> results = expectReuseNeverShows(requests);
  for (size_t frame = 1; frame < 5; ++frame) {
    EXPECT_GE(reusedShare(results[0], frame), 1 - 8 * kOneTile);
  }
}

TEST(Reuse, WhatIsDrawnIn3dIsAlwaysDrawnAgain) {
  const auto space = [](const std::string& color) {
    return Request{
        spaceDocument(kFrontCamera, {square(10, R"("fill":")" + color + '"'),
                                     R"({"layer":true,"children":[)" + square(5) + "]}"})};
  };
  std::array requests{space("red"), space("red"), space("blue")};
  const std::vector<RenderResult> results = expectReuseNeverShows(requests);
  EXPECT_GT(reusedShare(results[1]), 0);
  EXPECT_LT(reusedShare(results[1]), 1);
  EXPECT_FALSE(results[1].image == results[2].image);
}

TEST(Reuse, ANamedTextureThatChangesIsSeen) {
  const auto textured = [](const std::string& color) {
    return requestToDraw(
        R"({"type":"image","src":"texture:tile"})",
        R"("textures":{"tile":{"width":20,"height":20,"background":")" + color + R"("}},)");
  };
  std::array requests{textured("red"), textured("blue")};
  EXPECT_DOUBLE_EQ(reusedShare(expectReuseNeverShows(requests)[1]), 1 - kOneTile);
}

TEST(Reuse, AlphaLowInAFrameGivesEveryBandAnAlphaChannel) {
  const auto cover = [](int height) {
    return Request{fmt::format(R"({{"width":640,"height":320,"draw":[
        {{"type":"rect","width":640,"height":{},"fill":"red"}}]}})",
                               height)};
  };
  std::array requests{cover(320), cover(300), cover(320)};
  const std::vector<RenderResult> results = expectReuseNeverShows(requests);
  constexpr size_t kColorType = 25;
  EXPECT_EQ(results[0].image[kColorType], 2);
  EXPECT_EQ(results[1].image[kColorType], 6);
  const StraightImage image = decodeImage(results[1].image, {});
  EXPECT_EQ(pixelAt(image, 5, 5), kRed);
  EXPECT_EQ(pixelAt(image, 5, 310).a, 0);
}

TEST(Reuse, FramesWithNothingInCommonAreNotKeptUntilOneRecurs) {
  std::vector<Request> requests;
  requests.reserve(22);
  for (int i = 0; i < 20; ++i) {
    requests.push_back(requestToDraw(
        fmt::format(R"({{"type":"rect","width":640,"height":320,"fill":"#0000{:02}"}})", i)));
  }
  requests.insert(requests.end(), 2, Request(requests.back()));
  const std::vector<RenderResult> results = expectReuseNeverShows(requests);
  EXPECT_EQ(reusedShare(results[20]), 0);
  EXPECT_EQ(reusedShare(results[21]), 1);
}

Request withCornerOf(int number) {
  return requestToDraw(
      fmt::format(R"({{"type":"rect","width":9,"height":9,"fill":"#0000{:02}"}})", number));
}

TEST(Reuse, ATemplateWhoseWordsNeverRecurDoesNotFillTheCache) {
  forgetRenderer();
  Engine engine(testedDevice(true), {});
  size_t used = 0;
  for (int i = 0; i < 30; ++i) {
    Request request = withCornerOf(i);
    const RenderResult result = engine.render(request.document, request.files);
    EXPECT_DOUBLE_EQ(reusedShare(result), i == 0 ? 0 : 1 - kOneTile);
    if (i == 10) used = engine.cacheBudget().used();
  }
  EXPECT_EQ(engine.cacheBudget().used(), used);
}

TEST(Reuse, ALongRoundOfFramesIsKeptWhenItComesAgain) {
  constexpr int kRound = 20;
  std::vector<Request> requests;
  requests.reserve(3 * kRound);
  for (int i = 0; i < 3 * kRound; ++i) requests.push_back(withCornerOf(i % kRound));
  const std::vector<RenderResult> results = expectReuseNeverShows(requests);
  for (int i = 2 * kRound; i < 3 * kRound; ++i) EXPECT_EQ(reusedShare(results[i]), 1) << i;
}

TEST(Reuse, KeepsToTheBudget) {
  forgetRenderer();
  Engine engine({}, {.maxCacheBytes = 2 << 20});
  Files files;
  for (int i = 0; i < 10; ++i) {
    engine.render(fmt::format(R"({{"width":640,"height":320,"background":"#00{}"}})", i), files);
    // What the next render starts with.
    engine.cacheBudget().trim();
    EXPECT_GT(engine.cacheBudget().used(), 640 * 320 * 4);
    EXPECT_LE(engine.cacheBudget().used(), 2 << 20);
  }
}

}  // namespace
}  // namespace offstage
