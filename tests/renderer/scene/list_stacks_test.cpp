#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// Writes a list whose pushes and pops interleave, and a second that must look the same but has no
// pop: there each entry is a list of its own, with the top of each stack written out.
class InterleavedList {
 public:
  explicit InterleavedList(unsigned seed) : random_(seed) {
    draw();
    for (int i = 0; i < 40; ++i) step();
    while (scopes_.size() > 1) closeLayer();
  }

  std::string written() const { return written_.substr(1); }
  std::string withoutPops() const { return scopes_.front().entries.substr(1); }
  // A pop that has no push, if the list were to end with it. Empty if there is none.
  const std::string& strayPop() const { return strayPop_; }

 private:
  static constexpr std::array kStacks{"Transform", "Clip", "Tint"};

  // Each stack holds its entries already combined, from the scope's own origin.
  struct Scope {
    std::vector<Vec2> origins{{}};
    std::vector<Rect> clips{{-500, -500, 500, 500}};
    std::vector<int> channels{7};  // A bit for each that the tint lets through.
    std::string entries = R"(,{"type":"list","draw":[]})";

    size_t depthOf(int stack) const {
      return std::array{origins.size(), clips.size(), channels.size()}.at(stack) - 1;
    }
  };

  static std::string colorOf(int channels) {
    return fmt::format("rgb({},{},{})", 255 * (channels & 1), 255 * (channels >> 1 & 1),
                       255 * (channels >> 2));
  }

  int below(int count) { return static_cast<int>(random_() % count); }

  void step() {
    const int action = below(12);
    if (action < 3) {
      draw();
    } else if (action < 7) {
      push(below(3));
    } else if (action < 9) {
      pop(below(3));
    } else if (action == 9) {
      written_ += R"(,{"type":"pushLayer","opacity":0.75})";
      scopes_.emplace_back();
    } else if (scopes_.size() > 1) {
      written_ += R"(,{"type":"popLayer"})";
      closeLayer();
    }
    strayPop_ = scopes_.size() == 1 ? "popLayer" : "";
    for (int stack = 0; stack < 3; ++stack) {
      if (scopes_.back().depthOf(stack) == 0) strayPop_ = std::string("pop") + kStacks.at(stack);
    }
  }

  void draw() {
    const int x = below(60);
    const std::string rect = fmt::format(
        R"({{"type":"rect","x":{},"y":{},"width":30,"height":20,"fill":"#eee"}})", x, below(60));
    written_ += "," + rect;
    addUnderStacks(rect);
  }

  void push(int stack) {
    Scope& scope = scopes_.back();
    const int x = below(31) - 15;
    const int y = below(31) - 15;
    const Vec2 point = scope.origins.back() + Vec2{1.0 * x, 1.0 * y};
    std::string members = fmt::format(R"("x":{},"y":{})", x, y);
    if (stack == 0) {
      scope.origins.push_back(point);
    } else if (stack == 1) {
      members += R"(,"width":70,"height":70)";
      scope.clips.push_back(
          scope.clips.back().intersected(Rect::fromSize(point.x, point.y, 70, 70)));
    } else {
      const int channels = 7 ^ 1 << below(3);
      const bool inherit = below(3) > 0;
      members = fmt::format(R"("color":"{}","inherit":{})", colorOf(channels), inherit);
      scope.channels.push_back(channels & (inherit ? scope.channels.back() : 7));
    }
    written_ += fmt::format(R"(,{{"type":"push{}",{}}})", kStacks.at(stack), members);
  }

  void pop(int stack) {
    Scope& scope = scopes_.back();
    if (scope.depthOf(stack) == 0) return;
    if (stack == 0) scope.origins.pop_back();
    if (stack == 1) scope.clips.pop_back();
    if (stack == 2) scope.channels.pop_back();
    written_ += fmt::format(R"(,{{"type":"pop{}"}})", kStacks.at(stack));
  }

  void closeLayer() {
    const std::string layer = R"({"type":"pushLayer","opacity":0.75})" + scopes_.back().entries;
    scopes_.pop_back();
    addUnderStacks(layer);
  }

  void addUnderStacks(const std::string& entries) {
    Scope& scope = scopes_.back();
    const Rect& clip = scope.clips.back();
    scope.entries += fmt::format(
        R"(,{{"type":"list","draw":[{{"type":"pushClip","x":{},"y":{},"width":{},"height":{}}},
              {{"type":"list","x":{},"y":{},"tint":"{}","draw":[{}]}}]}})",
        clip.left, clip.top, std::max(clip.width(), 0.0), std::max(clip.height(), 0.0),
        scope.origins.back().x, scope.origins.back().y, colorOf(scope.channels.back()), entries);
  }

  std::mt19937 random_;
  std::string written_;
  std::string strayPop_;
  std::vector<Scope> scopes_{1};
};

constexpr unsigned kListSeeds = 40;

// `members` end in a comma.
std::string documentWithList(const std::string& members, const std::string& entries) {
  return fmt::format(R"({{"width":100,"height":100,"scene":{{"type":"list",{}"draw":[{}]}}}})",
                     members, entries);
}

// On a plane, the camera frames what the list is found to cover, so that must agree too.
TEST(ListStacks, GiveThePictureOfTheSameListWithoutPops) {
  for (const std::string members :
       {"", R"("transform3d":{"rotation":[0,20,0]},)",
        R"("viewProjection":[0.02,0,0,0.002, 0,-0.02,0,0, 0,0,1,0, -1,1,0,1],)"}) {
    for (unsigned seed = 0; seed < kListSeeds; ++seed) {
      const InterleavedList list(seed);
      const StraightImage image = render(documentWithList(members, list.written())).image;
      EXPECT_GT(coveredArea(image), 50) << members << seed;
      EXPECT_EQ(image, render(documentWithList(members, list.withoutPops())).image)
          << members << seed;
    }
  }
}

TEST(ListStacks, RefuseAPopThatHasNoPushInItsScope) {
  unsigned tried = 0;
  for (unsigned seed = 0; seed < kListSeeds; ++seed) {
    const InterleavedList list(seed);
    if (list.strayPop().empty()) continue;
    ++tried;
    const std::string entries = list.written() + R"(,{"type":")" + list.strayPop() + R"("})";
    EXPECT_EQ(refusalOf(documentWithList("", entries)).code, ErrorCode::UnbalancedPop) << seed;
  }
  EXPECT_GT(tried, kListSeeds / 2);
}

TEST(ListStacks, PopLayerClosesATransformOnAPlane) {
  const StraightImage image = render(documentWithList(R"("transform3d":{"rotation":[0,20,0]},)", R"(
      {"type":"pushLayer"},{"type":"pushTransform","y":9000},{"type":"popLayer"},
      {"type":"rect","width":60,"height":60,"fill":"red"})"))
                                  .image;
  EXPECT_EQ(pixelAt(image, 50, 50), kRed);
}

}  // namespace
}  // namespace offstage
