// The visitor and the player, observed in the commands that they record. No GL context is made.
#include <gmock/gmock.h>

#include "renderer/queue/sort.hpp"
#include "renderer/scene/picture_recorder.hpp"
#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

class Recorded {
 public:
  // In `members`, BOX stands for the members of a white 10x10 rect.
  explicit Recorded(const std::string& members) : source_(documentOf(members), {}, limits_) {
    Files files;
    AssetLoader assets(files);
    WorkMeter work(limits_.maxWork);
    Libraries libraries(limits_);
    BitmapCaches bitmaps;
    recording =
        PictureRecorder(source_, libraries, bitmaps, assets, work).record(source_.document());
  }

  std::string order() const {
    std::string ids;
    const DrawOrder sorted = sortCommands(recording.frame);
    for (const CommandId id : sorted[kFrameTexture]) ids += recording.frame.commands[id].owner.id;
    return ids;
  }

  const DrawCommand& command(std::string_view id) const {
    for (const DrawCommand& each : recording.frame.commands) {
      if (each.owner.id == id) return each;
    }
    throw std::invalid_argument("no such command");
  }

  Float4 color(std::string_view id) const {
    return recording.frame.constants[recording.frame.patches[command(id).firstPatch].firstConstant];
  }

  Recording recording;

 private:
  static std::string documentOf(std::string members) {
    for (size_t at = 0; (at = members.find("BOX")) != std::string::npos;) {
      members.replace(at, 3, R"("type":"rect","width":10,"height":10,"fill":"white")");
    }
    return R"({"width":200,"height":200,)" + members + "}";
  }

  Limits limits_;
  DocumentSource source_;
};

TEST(Visitor, OrdersByLocalZAroundTheNode) {
  EXPECT_EQ(
      Recorded(R"("scene":{BOX,"id":"P","children":[{BOX,"id":"A","z":1},{BOX,"id":"B","z":-1},
      {BOX,"id":"C"},{BOX,"id":"D","z":-1},{"visible":false,"children":[{BOX,"id":"E"}]}]})")
          .order(),
      "BDPCA");
}

TEST(Visitor, GlobalZIsNotInheritedAndStaysUnderTheDrawList) {
  EXPECT_EQ(Recorded(R"("draw":[{BOX,"id":"L"}],"scene":{"children":[
      {BOX,"id":"A","globalZ":2,"children":[{BOX,"id":"B"}]},{BOX,"id":"C","globalZ":1},
      {BOX,"id":"D","globalZ":-1}]})")
                .order(),
            "DBCAL");
}

TEST(Visitor, GlobalZStaysInsideAClip) {
  EXPECT_EQ(Recorded(R"("scene":{"children":[{BOX,"id":"A","clip":true,"globalZ":1,"children":[
      {BOX,"id":"B","globalZ":9},{BOX,"id":"C"},{BOX,"id":"D","globalZ":-9}]},
      {BOX,"id":"E","globalZ":2},{BOX,"id":"F"}]})")
                .order(),
            "FDACBE");
}

TEST(Visitor, PlacesChildrenFromTheCornerOfTheBox) {
  const Recorded recorded(R"("scene":{"x":100,"y":100,"width":40,"height":20,"anchor":[0.5,0.5],
      "rotation":90,"scale":2,"children":[{BOX,"id":"A"}]})");
  EXPECT_EQ(recorded.command("A").bounds, (PixelRect{100, 60, 120, 80}));
}

TEST(Visitor, CascadesOpacityAndTintUnlessToldNotTo) {
  const Recorded recorded(R"("scene":{"opacity":0.5,"tint":"red","blend":"add","children":[
      {BOX,"id":"A","opacity":0.5,"cascade":false,"children":[{BOX,"id":"B"}]}]})");
  constexpr float kQuarter = 64.F / 255;  // A plain colour is rounded to 8 bits.
  EXPECT_EQ(recorded.color("A"), (Float4{kQuarter, 0, 0, kQuarter}));
  EXPECT_EQ(recorded.color("B"), (Float4{1, 1, 1, 1}));
  EXPECT_EQ(recorded.command("A").state.compositing, Compositing::Over);
}

TEST(Visitor, CullsANodeButNotItsChildren) {
  const Recorded recorded(R"("scene":{BOX,"x":-10,"children":[{BOX,"id":"A","x":5}]})");
  EXPECT_EQ(recorded.order(), "A");
  EXPECT_EQ(recorded.recording.nodes, 2);
  EXPECT_EQ(recorded.recording.culled, 1);
}

TEST(Player, AppliesTheLatestTransformFirst) {
  const Recorded recorded(R"("draw":[{"type":"pushTransform","x":100,"y":50},
      {"type":"pushTransform","matrix":[2,0,0,3,0,0]},{BOX,"id":"A","x":10},
      {"type":"popTransform"},{BOX,"id":"B"}])");
  EXPECT_EQ(recorded.command("A").bounds, (PixelRect{120, 50, 140, 80}));
  EXPECT_EQ(recorded.command("B").bounds, (PixelRect{100, 50, 110, 60}));
}

TEST(Player, FixesAClipWhereItWasPushed) {
  const Recorded recorded(R"("draw":[{"type":"pushTransform","x":4},
      {"type":"pushClip","width":50,"height":7},{"type":"popTransform"},
      {"type":"pushClip","y":2,"width":50,"height":50},{BOX,"id":"A"},{BOX,"y":20}])");
  EXPECT_EQ(recorded.command("A").bounds, (PixelRect{4, 2, 10, 7}));
  EXPECT_EQ(recorded.recording.culled, 1);
}

TEST(Player, KeepsANestedListsPushesInsideIt) {
  const Recorded recorded(R"("draw":[{"type":"pushTint","color":"yellow"},
      {"type":"list","x":30,"draw":[{"type":"pushTint","color":"black"},
          {"type":"pushTint","color":"cyan","inherit":false},{BOX,"id":"A"}]},{BOX,"id":"B"}])");
  EXPECT_EQ(recorded.color("A"), (Float4{0, 1, 0, 1}));
  EXPECT_EQ(recorded.command("A").bounds.left, 30);
  EXPECT_EQ(recorded.color("B"), (Float4{1, 1, 0, 1}));
}

}  // namespace
}  // namespace offstage
