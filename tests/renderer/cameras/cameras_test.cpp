#include "renderer/image/ops/copy_area.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/cameras/camera_documents.hpp"
#include "tests/renderer/reuse/renders.hpp"

namespace offstage {
namespace {

TEST(SceneCameras, OneWithNoFieldsChangesNothing) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    const std::string members = RandomDocuments(seed).sceneAndList();
    const auto pictureOf = [](const std::string& all) {
      return render(RandomDocuments::document(all), RandomDocuments::files()).image;
    };
    EXPECT_EQ(differenceOf(pictureOf(members), pictureOf(R"("cameras":[{}],)" + members)).largest,
              0);
  }
}

TEST(SceneCameras, PutTheCenterInTheMiddleOfTheViewport) {
  const std::string camera = R"({"viewport":[40,10,60,40],"center":[500,300],"zoom":2})";
  EXPECT_THAT(edgesOf(renderThrough(camera, {mark(500, 295)})), ElementsAre(70, 20, 90, 40));
  // The viewport counts from the bottom too.
  EXPECT_THAT(edgesOf(renderThrough(camera, {mark(500, 300)}, R"("yAxis":"up",)")),
              ElementsAre(70, 50, 90, 70));
  EXPECT_THAT(edgesOf(renderThrough(camera, {mark(500, 295)}, R"("pixelRatio":1.5,)")),
              ElementsAre(105, 30, 135, 60));
  EXPECT_THAT(edgesOf(renderThrough(R"({"viewport":[40,10,60,40]})", {mark(-5, 0)})),
              ElementsAre(40, 10, 45, 20));
}

TEST(SceneCameras, TurnedClockwiseShowTheRightAtTheTop) {
  for (const char* axis : {R"("yAxis":"down",)", R"("yAxis":"up",)"}) {
    EXPECT_THAT(edgesOf(renderThrough(R"({"rotation":90})", {mark(80, 45)}, axis)),
                ElementsAre(45, 10, 55, 20));
  }
  EXPECT_THAT(edgesOf(renderThrough(R"({"rotation":90,"zoom":2})", {square(2, at(15, 0, 0))},
                                    kFrontCamera)),
              ElementsAre(46, 16, 54, 24));
}

TEST(SceneCameras, KeepTextAndPathsSharpUnderZoom) {
  const std::string art = R"({"type":"text","text":"ag","size":6},
                             {"type":"path","d":"M8 2Q14 9 3 11","stroke":"red","strokeWidth":0.3})";
  const RenderedFrame zoomed = renderThrough(R"({"zoom":8,"center":[6.25,6.25]})", {art});
  const RenderedFrame scaled = renderScene({100, 100}, R"({"scale":8,"children":[)" + art + "]}");
  EXPECT_GT(coveredArea(zoomed.image), 400);
  EXPECT_EQ(differenceOf(zoomed.image, scaled.image).largest, 0);
}

TEST(SceneCameras, SeeTheNodesThatNameThem) {
  const RenderedFrame frame = renderThrough(
      R"({"name":"a"},{"name":"b"})",
      {mark(0, 0, R"("id":"both","fill":"red")"),
       mark(20, 0, R"("id":"b","fill":"red","cameras":["b"],"globalZ":-1)"),
       mark(40, 0, R"("id":"none","fill":"red","cameras":[])"),
       R"({"cameras":["a"],"children":[)" + mark(60, 0, R"("id":"a","fill":"red")") + "," +
           mark(80, 0, R"("id":"neither","fill":"red","cameras":["b"])") + "]}"},
      R"("batching":"off",)");
  // Each camera sorts its own commands.
  EXPECT_EQ(idsOf(frame.trace), "both a b both");
}

TEST(SceneCameras, AreUnderTheDrawListAndOverEachOther) {
  const RenderedFrame frame = renderThrough(
      R"({"background":"red","zoom":3},{"viewport":[50,0,50,100],"background":"#0000ff80"})", {},
      R"("draw":[)" + mark(90, 90, R"("fill":"lime")") + "],");
  EXPECT_EQ(pixelAt(frame.image, 49, 0), kRed);
  EXPECT_THAT(pixelAt(frame.image, 50, 0), isAbout({127, 0, 128, 255}));
  EXPECT_EQ(pixelAt(frame.image, 90, 90), kLime);
}

TEST(SceneCameras, ThatMeetBetweenPixelsLeaveNoSeam) {
  const RenderedFrame frame = renderThrough(R"({"viewport":[0,0,33.3,100],"background":"red"},
                                               {"viewport":[33.3,0,66.7,100],"background":"blue"})",
                                            {}, R"("pixelRatio":1.25,)");
  EXPECT_EQ(coveredArea(frame.image), 125 * 125);
}

TEST(SceneCameras, CullWhatIsOutsideThem) {
  const RenderedFrame frame = renderThrough(
      R"({"viewport":[0,0,50,100]},{"viewport":[50,0,50,100],"center":[1000,50]},
         {"viewport":[200,0,9,9]})",
      {mark(0, 0), mark(70, 0), mark(1000, 0), square(1, at(500, 0, 0))}, kFrontCamera);
  EXPECT_EQ(frame.stats.commands, 2);
  EXPECT_EQ(frame.stats.culled, 6);
  EXPECT_EQ(frame.stats.drawCalls, 1);
}

TEST(SceneCameras, FrameAndLightWhatTheySeeAsAPictureOfTheirSizeWould) {
  const std::string model = square(1, R"("fill":"orange")");
  const RenderedFrame split = renderThrough(
      R"({"name":"left","viewport":[0,0,40,100],"azimuth":-50},
         {"viewport":[40,20,60,50],"elevation":60,"name":"right"},
         {"name":"other","viewport":[40,80,60,20]})",
      {model, square(30, R"("cameras":["other"])")});
  const auto alone = [&](PixelSize size, const char* camera) {
    return render(fmt::format(R"({{"width":{},"height":{},"camera":{{{}}},"scene":{}}})",
                              size.width, size.height, camera, model))
        .image;
  };
  // An edge may take one more or less of a pixel's four samples.
  EXPECT_LT(
      differenceOf(copyOfArea(split.image, {0, 0, 40, 100}), alone({40, 100}, R"("azimuth":-50)"))
          .mean,
      0.05);
  EXPECT_LT(
      differenceOf(copyOfArea(split.image, {40, 20, 100, 70}), alone({60, 50}, R"("elevation":60)"))
          .mean,
      0.05);
}

TEST(SceneCameras, EachStartsWithNoDepth) {
  const RenderedFrame frame =
      renderThrough(R"({"name":"near","near":1,"far":500},{"name":"far","near":1,"far":500})",
                    {square(20, R"("fill":"red","cameras":["near"],)" + at(0, 0, 50)),
                     square(10, R"("fill":"blue","cameras":["far"],)" + at(0, 0, -50)),
                     square(15, R"("fill":"lime","cameras":["far"],)" + at(0, 0, -60))},
                    kFrontCamera + kUnlit);
  EXPECT_EQ(middleOf(frame), kBlue);
  EXPECT_EQ(pixelAt(frame.image, 62, 50), kLime);
  EXPECT_EQ(pixelAt(frame.image, 68, 50), kRed);
}

TEST(SceneCameras, AreAnimatedAndEachFrameIsThatOfAStillCamera) {
  const std::initializer_list<std::string> nodes{mark(60, 40), square(1, R"("fill":"teal")")};
  const std::string moving = R"({"animate":{"center":{"keys":[[0,[50,50]],[2,[70,30]]]},
      "zoom":{"keys":[[0,1],[2,0.5]]},"azimuth":{"keys":[[0,0],[2,80]]},
      "background":{"keys":[[0,"black"],[2,"#800000"]]}}})";
  const RenderedFrame still =
      renderThrough(R"({"center":[60,40],"zoom":0.75,"azimuth":40,"background":"#400000"})", nodes);
  EXPECT_EQ(differenceOf(renderThrough(moving, nodes, R"("time":1,)").image, still.image).largest,
            0);

  const DocumentSource source(
      spaceDocument(R"("frames":{"count":3,"fps":1},"cameras":[)" + moving + "],", nodes), {}, {});
  Files files;
  forgetRenderer();
  std::vector<StraightImage> frames;
  Engine({}, {}).renderFrames(source, files, {}, [&](double, RenderedFrame frame) {
    frames.push_back(std::move(frame.image));
    return true;
  });
  EXPECT_EQ(differenceOf(frames.at(1), still.image).largest, 0);
}

TEST(SceneCameras, APaneAndAShaderWithNoSizeTakeTheViewportForThePicture) {
  for (
      const std::string node :
      {R"({"type":"backdropBlur","width":50,"height":50,"blur":12})",
       R"({"shader":{"code":"void mainImage(out vec4 c, in vec2 p) {c = vec4(p / iResolution.xy, 0, 1);}"}})"}) {
    const std::string scene = fmt::format(R"({{"children":[{},{}]}})", mark(4, 4), node);
    const RenderedFrame alone =
        render(fmt::format(R"({{"width":50,"height":60,"background":"blue","scene":{}}})", scene));
    const RenderedFrame inset = renderThrough(R"({"viewport":[32,16,50,60],"background":"blue"})",
                                              {scene}, R"("background":"lime",)");
    EXPECT_LE(differenceOf(copyOfArea(inset.image, {32, 16, 82, 76}), alone.image).largest, 1)
        << node;
  }
}

TEST(SceneCameras, AViewportCanOpenFromNothing) {
  const std::string camera =
      R"({"background":"red","animate":{"viewport":{"keys":[[0,[0,0,0,100]],[1,[0,0,80,100]]]}}})";
  const RenderedFrame closed = renderThrough(camera, {square(10)});
  EXPECT_EQ(closed.stats.drawCalls, 0);
  EXPECT_THAT(closed.warnings, testing::IsEmpty());
  EXPECT_THAT(edgesOf(renderThrough(camera, {square(10)}, R"("time":0.5,)")),
              ElementsAre(0, 0, 40, 100));
}

TEST(SceneCameras, AnglesReplaceTheDocumentsPosition) {
  const RenderedFrame own = renderThrough(R"({"azimuth":60})", {square(10)});
  const RenderedFrame placed =
      renderThrough(R"({"azimuth":60})", {square(10)}, R"("camera":{"position":[0,0,90]},)");
  EXPECT_EQ(differenceOf(own.image, placed.image).largest, 0);
}

TEST(SceneCameras, ATextureHasItsOwnOrTheDocuments) {
  const auto textureWith = [](const std::string& members) {
    return render(fmt::format(
        R"({{"width":100,"height":100,{}"lights":[{{"type":"ambient","color":"blue"}}],
             "cameras":[{{"name":"outer"}}],"draw":[{{"type":"image","src":"texture:t"}}],
             "textures":{{"t":{{"width":100,"height":100,{}"scene":{}}}}}}})",
        kFrontCamera, members, square(10)));
  };
  EXPECT_THAT(edgesOf(textureWith("")), ElementsAre(40, 40, 60, 60));
  EXPECT_EQ(middleOf(textureWith("")), kBlue);
  EXPECT_EQ(middleOf(textureWith(R"("lights":[{"type":"ambient","color":"red"}],)")), kRed);
  const std::string own =
      R"("camera":{"projection":"orthographic","position":[0,0,9],"height":50},)";
  EXPECT_THAT(edgesOf(textureWith(own)), ElementsAre(30, 30, 70, 70));
  EXPECT_THAT(edgesOf(textureWith(own + R"("cameras":[{"viewport":[0,0,50,50]}],)")),
              ElementsAre(15, 15, 35, 35));
}

TEST(SceneCameras, AndViewsNeverShowReuse) {
  std::vector<Request> requests;
  for (const char* view : {"color", "normals", "depth", "overdraw"}) {
    for (const int x : {150, 150, 160}) {
      requests.push_back({RandomDocuments::document(fmt::format(
                              R"("view":"{}","cameras":[{{"center":[{},110]}},
                                 {{"viewport":[200,10,90,66],"zoom":0.3,"background":"navy"}}],{})",
                              view, x, RandomDocuments(4).sceneAndList())),
                          RandomDocuments::files()});
    }
  }
  const std::vector<RenderResult> warm = expectReuseNeverShows(requests);
  EXPECT_GT(reusedShare(warm[1]) + reusedShare(warm[2]), 0);
}

}  // namespace
}  // namespace offstage
