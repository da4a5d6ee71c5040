#include <gmock/gmock.h>

#include "tests/renderer/particles/plists.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

const std::string kOneParticle = R"("src":"one.plist","textureFileName":"white.png",)";
const std::string kFountain =
    R"("x":50,"y":80,"maxParticles":300,"particleLifespan":1,"particleLifespanVariance":0.3,
       "angle":90,"angleVariance":30,"speed":90,"speedVariance":20,"gravityy":-120,
       "startParticleSize":3,"finishParticleSize":12,"rotationEndVariance":180,
       "startColor":"gold","finishColor":"#f004")";

RenderedFrame renderParticles(const std::string& fields, const std::string& members = "",
                              Files files = quarters()) {
  files.bytes["one.plist"] = plistWith("");
  files.bytes["white.png"] = plainPng({255, 255, 255, 255});
  return render(particlesDocument(fields, members), files);
}

TEST(Particles, UpIsUpWhicheverWayYCounts) {
  // After 60 steps, 30 pixels up by its speed and 12 x 61 / 120 to the right by gravity.
  const std::string motion = kOneParticle + R"("angle":90,"speed":30,"gravityx":12,"x":20,)";
  EXPECT_THAT(edgesOf(renderParticles(motion + R"("y":70)")), ElementsAre(16, 30, 36, 50));
  EXPECT_THAT(edgesOf(renderParticles(motion + R"("y":30)", R"("yAxis":"up",)")),
              ElementsAre(16, 30, 36, 50));
}

TEST(Particles, TheTextureIsUprightAndTurnsClockwise) {
  const std::string fields = R"("src":"one.plist","textureFileName":"q.png","x":50,"y":50)";
  for (const char* axis : {R"("yAxis":"down",)", R"("yAxis":"up",)"}) {
    const RenderedFrame upright = renderParticles(fields, axis);
    EXPECT_EQ(pixelAt(upright.image, 42, 42), kRed);
    EXPECT_EQ(pixelAt(upright.image, 57, 42), kLime);
    const RenderedFrame turned =
        renderParticles(fields + R"(,"rotationStart":90,"rotationEnd":90)", axis);
    EXPECT_EQ(pixelAt(turned.image, 57, 42), kRed);
    EXPECT_EQ(pixelAt(turned.image, 42, 42), kBlue);
  }
}

TEST(Particles, TheNodesPlaceReplacesTheEmitters) {
  const std::string fields = kOneParticle + R"("sourcePositionx":30,"sourcePositiony":60)";
  EXPECT_THAT(edgesOf(renderParticles(fields)), ElementsAre(20, 50, 40, 70));
  EXPECT_THAT(edgesOf(renderParticles(fields + R"(,"x":70,"y":20)")), ElementsAre(60, 10, 80, 30));
}

TEST(Particles, StayBehindAMovingNodeIfThePositionTypeSaysSo) {
  // It is emitted at the end of the first step, when x is 21.
  const std::string moving =
      kOneParticle + R"("y":50,"scale":0.5,"rotation":90,"animate":{"x":{"keys":[[0,20],[1,80]]}})";
  EXPECT_THAT(edgesOf(renderParticles(moving)), ElementsAre(75, 45, 85, 55));
  for (const char* axis : {R"("yAxis":"down",)", R"("yAxis":"up",)"}) {
    EXPECT_THAT(edgesOf(renderParticles(moving + R"(,"positionType":0)", axis)),
                ElementsAre(16, 45, 26, 55));
  }
}

// GL's blend equation for one channel, over an opaque background.
double blendedByGl(int sourceFactor, int targetFactor, double color, double alpha, double under) {
  const auto factor = [&](int name) {
    const std::map<int, double> values{{0, 0},           {1, 1},       {768, color},
                                       {769, 1 - color}, {770, alpha}, {771, 1 - alpha},
                                       {772, 1},         {773, 0},     {775, 1 - under}};
    return values.at(name);
  };
  return std::min(1.0, color * factor(sourceFactor) + under * factor(targetFactor));
}

TEST(Particles, BlendAsGlWouldWithTheEnginesPremultipliedTexture) {
  const Files files{{"half.png", plainPng({255, 204, 51, 153})}};
  const std::array texel{1.0, 0.8, 0.2};
  const std::array color{0.8, 1.0, 0.6};
  const std::array under{0.2, 0.4, 0.6};
  for (const auto& [source, target] : {std::pair{1, 771},
                                       {770, 771},
                                       {770, 1},
                                       {1, 1},
                                       {770, 772},
                                       {768, 1},
                                       {768, 771},
                                       {1, 769},
                                       {775, 1},
                                       {0, 771},
                                       {0, 0},
                                       {1, 0},
                                       {770, 773}}) {
    const RenderedFrame frame =
        renderParticles(fmt::format(R"("src":"one.plist","textureFileName":"half.png","x":50,"y":50,
                       "startColor":"#ccff9980","finishColor":"#ccff9980",
                       "blendFuncSource":{},"blendFuncDestination":{})",
                                    source, target),
                        R"("background":"#369",)", files);
    std::array<int, 3> levels{};
    for (size_t i = 0; i < 3; ++i) {
      // Only for this pair does the engine premultiply the colour too.
      const double own = texel[i] * 0.6 * color[i] * (source == 1 && target == 771 ? 0.5 : 1);
      levels[i] =
          static_cast<int>(std::lround(255 * blendedByGl(source, target, own, 0.3, under[i])));
    }
    EXPECT_THAT(middleOf(frame), isAbout({levels[0], levels[1], levels[2], 255}))
        << source << ", " << target;
    EXPECT_THAT(frame.warnings, testing::IsEmpty());
  }
}

TEST(Particles, AddedBlackLeavesAClearFrameClear) {
  const RenderedFrame frame = renderParticles(
      R"("src":"one.plist","textureFileName":"black.png","blendFuncSource":770,
         "blendFuncDestination":1)",
      "", {{"black.png", plainPng({0, 0, 0, 255})}});
  EXPECT_EQ(coveredArea(frame.image), 0);
}

TEST(Particles, TheNodesBlendModeCounts) {
  const std::string grey =
      kOneParticle +
      R"("x":50,"y":50,"maxParticles":2,"startColor":"#404040","finishColor":"#404040",)";
  const std::string background = R"("background":"#404040",)";
  EXPECT_THAT(middleOf(renderParticles(grey + R"("blend":"add")", background)),
              isAbout({192, 192, 192, 255}));
  EXPECT_THAT(middleOf(renderParticles(grey + R"("blend":"multiply")", background)),
              isAbout({16, 16, 16, 255}));
}

TEST(Particles, WarnOfWhatTheyCannotShow) {
  const auto warningOf = [](const std::string& fields) {
    const std::vector<Warning> warnings = renderParticles(fields).warnings;
    return warnings.size() == 1
               ? fmt::format("{}: {}", nameOf(warnings[0].code), warnings[0].detail)
               : "";
  };
  EXPECT_THAT(warningOf(kOneParticle + R"("blendFuncSource":774)"),
              HasSubstr("unsupported_feature: the blend function 774, 771"));
  EXPECT_THAT(warningOf(R"("speed":1)"),
              HasSubstr("nothing_to_draw: no particle shows: maxParticles"));
  EXPECT_THAT(warningOf(R"("maxParticles":9)"), HasSubstr("particleLifespan"));
  EXPECT_THAT(warningOf(R"("maxParticles":9,"particleLifespan":1)"),
              HasSubstr("startParticleSize"));
  EXPECT_THAT(warningOf(R"("maxParticles":9,"particleLifespan":1,"startParticleSize":4)"),
              HasSubstr("startColor"));
  EXPECT_THAT(renderParticles(kFountain + R"(,"duration":0,"emissionRate":1)").warnings,
              testing::IsEmpty());
}

TEST(Particles, WarnIfTheDocumentHasNoTime) {
  const auto warningsWith = [](const char* members) {
    return render(fmt::format(R"({{"width":9,"height":9,{}"scene":{{"type":"particles",{}}}}})",
                              members, kFountain))
        .warnings;
  };
  ASSERT_EQ(warningsWith("").size(), 1);
  EXPECT_THAT(warningsWith("")[0].detail, testing::HasSubstr(R"(a "time" or "frames")"));
  EXPECT_THAT(warningsWith(R"("time":0,)"), testing::IsEmpty());
  EXPECT_THAT(warningsWith(R"("frames":{"count":1},)"), testing::IsEmpty());
}

void expectSameParticles(const std::string& fields, const std::string& others) {
  EXPECT_EQ(differenceOf(renderParticles(fields).image, renderParticles(others).image).largest, 0)
      << fields;
}

TEST(Particles, TakeTheKeysThatOnlyEditorsRead) {
  const std::string adding = kFountain + R"(,"blendFuncSource":770,"blendFuncDestination":1)";
  expectSameParticles(kFountain + R"(,"blendAdditive":true)", adding);
  expectSameParticles(adding + R"(,"blendAdditive":0,"configName":"","absolutePosition":false)",
                      adding);
}

TEST(Particles, ARadiusWithNoSpeedPicksRadiusMode) {
  const std::string ring = R"("x":50,"y":50,"maxParticles":30,"particleLifespan":1,"maxRadius":40,
                              "startParticleSize":5,"startColor":"red")";
  expectSameParticles(ring, ring + R"(,"emitterType":1)");
  expectSameParticles(kFountain + R"(,"maxRadius":40)", kFountain);
}

TEST(Particles, FollowTheSeed) {
  const StraightImage first = renderParticles(kFountain + R"(,"seed":1)").image;
  EXPECT_GT(coveredArea(first), 300);
  EXPECT_GT(differenceOf(first, renderParticles(kFountain + R"(,"seed":2)").image).largest, 50);
  EXPECT_EQ(differenceOf(first, renderParticles(kFountain + R"(,"seed":1)").image).largest, 0);
}

TEST(Particles, AreTheSameInAListAndThroughAPixelRatio) {
  const StraightImage inScene = renderParticles(kFountain).image;
  const RenderedFrame inList = render(fmt::format(
      R"({{"width":50,"height":50,"pixelRatio":2,"time":1,
           "draw":[{{"type":"pushTransform","scale":0.5}},{{"type":"particles",{}}}]}})",
      kFountain));
  EXPECT_EQ(differenceOf(inScene, inList.image).largest, 0);
}

TEST(Particles, CutAsAStencilAndLieOnAPlane) {
  const Files files{{"one.plist", plistWith("")}};
  const std::string particle = R"({"type":"particles","src":"one.plist","x":30,"y":30)";
  const RenderedFrame cut =
      render(spaceDocument(R"("time":1,)", {R"({"clip":{"stencil":)" + particle + R"(}},
          "children":[{"type":"rect","width":100,"height":100,"fill":"red"}]})"}),
             files);
  EXPECT_EQ(coveredArea(cut.image), 400);
  const RenderedFrame onPlane =
      renderFront({particle + "," + at(0, 0, 0) + "}"}, R"("time":1,)", files);
  EXPECT_THAT(edgesOf(onPlane), areNear({70, 70, 90, 90}));
}

TEST(Particles, TenThousandOfManySizesAreOneDrawCall) {
  const RenderedFrame frame = renderParticles(
      R"("x":50,"y":50,"maxParticles":10000,"emissionRate":1e6,"particleLifespan":2,
         "angleVariance":180,"speed":10,"speedVariance":10,"rotationStartVariance":180,
         "startParticleSize":12,"startParticleSizeVariance":10,"finishParticleSize":-1,
         "startColor":"white","textureFileName":"q.png")");
  EXPECT_EQ(frame.stats.drawCalls, 1);
  EXPECT_EQ(frame.stats.commands, 1);
  EXPECT_EQ(frame.stats.vertices, 40'000);
}

TEST(Particles, OutOfSightAreCulled) {
  const RenderedFrame frame = renderParticles(kOneParticle + R"("x":500)");
  EXPECT_EQ(frame.stats.culled, 1);
  EXPECT_EQ(frame.stats.drawCalls, 0);
}

}  // namespace
}  // namespace offstage
