#include "protocol/model/path.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <string>

#include "tests/error_of.hpp"

namespace offstage {
namespace {

// In absolute commands, to six digits.
std::string spelled(std::string_view data) {
  const Path path = parsePathData(data);
  std::string text;
  size_t next = 0;
  for (const Path::Verb verb : path.verbs) {
    const auto index = static_cast<size_t>(verb);
    text += "MLCZ"[index];
    for (int i = 0; i < std::array{1, 1, 3, 0}[index]; ++i, ++next) {
      text +=
          fmt::format("{}{:g},{:g}", i ? " " : "", path.points.at(next).x, path.points.at(next).y);
    }
  }
  return text;
}

// The middle and the end of each cubic of a path that is one move and then curves.
std::vector<Vec2> pointsAlong(std::string_view data) {
  const std::vector<Vec2> p = parsePathData(data).points;
  std::vector<Vec2> points;
  for (size_t i = 0; i + 3 < p.size(); i += 3) {
    points.push_back((p[i] + p[i + 1] * 3 + p[i + 2] * 3 + p[i + 3]) * 0.125);
    points.push_back(p[i + 3]);
  }
  return points;
}

TEST(PathData, ReadsEveryCommand) {
  const std::pair<const char*, const char*> cases[] = {
      {" ", ""},
      {"M1 2L3 4H5V6Z", "M1,2L3,4L5,4L5,6Z"},
      {"m1 2l3 4h5v6z", "M1,2L4,6L9,6L9,12Z"},
      {"M1 2 3 4 5 6m1 1 1 1", "M1,2L3,4L5,6M6,7L7,8"},
      {"M1 1h2zl1 1zm1 1", "M1,1L3,1ZM1,1L2,2ZM2,2"},
      {"M.5.5-1-2+1e1,\n2.E-1", "M0.5,0.5L-1,-2L10,0.2"},
      {"M1 1c1 0 2 1 2 2s1 2 2 2", "M1,1C2,1 3,2 3,3C3,4 4,5 5,5"},
      {"M0 0Q3 3 6 0T12 0", "M0,0C2,2 4,2 6,0C8,-2 10,-2 12,0"},
      {"M0 0Q3 3 6 0S7 1 9 0t3 0", "M0,0C2,2 4,2 6,0C6,0 7,1 9,0C9,0 10,0 12,0"},
      {"M1 1A0 5 0 0 0 3 3", "M1,1L3,3"},
      {"M1 1A5 5 0 1 0 1 1", "M1,1"},
  };
  for (const auto& [data, expected] : cases) EXPECT_EQ(spelled(data), expected) << data;
}

TEST(PathData, ArcFlagsNeedNoSeparators) {
  EXPECT_EQ(spelled("M0 0a5 5 0 1010.5.5"), spelled("M0 0 A 5,5 0 1,0 10.5,0.5"));
}

TEST(PathData, ArcFlagsChooseAmongFourArcs) {
  struct Case {
    const char* flags;
    Vec2 center;
    size_t eighths;
  };
  for (const Case& arc : {Case{"0 1", {0, 0}, 2}, Case{"1 0", {0, 0}, 6},
                          Case{"0 0", {100, 100}, 2}, Case{"1 1", {100, 100}, 6}}) {
    const auto points = pointsAlong(fmt::format("M100 0A100 100 0 {} 0 100", arc.flags));
    ASSERT_EQ(points.size(), 2 * arc.eighths);
    for (const Vec2 point : points) EXPECT_NEAR((point - arc.center).length(), 100, 1e-3);
    EXPECT_EQ(points.back(), (Vec2{0, 100}));
  }
}

TEST(PathData, ATurnedArcThatIsTooSmallGrows) {
  // Radii of 2 and 1, turned upright, become 40 and 20; clockwise from the top is the right half.
  const auto points = pointsAlong("M0 -40A2 1 90 0 1 0 40");
  ASSERT_EQ(points.size(), 8);
  for (const Vec2 point : points) EXPECT_NEAR(std::hypot(point.x / 20, point.y / 40), 1, 1e-5);
  EXPECT_NEAR(points[3].x, 20, 1e-9);
}

TEST(PathData, ExtremeArcsStayFinite) {
  for (const char* radius : {"1e-300", "1e-160", "1e-9", "1e9"}) {
    for (const char* chord : {"1e-300", "1e-150", "1e-9", "1e9"}) {
      const Path path = parsePathData(fmt::format("M0 0A{} 1e9 30 1 1 {} 0", radius, chord));
      for (const Vec2 point : path.points) {
        EXPECT_TRUE(std::isfinite(point.x + point.y)) << radius << " " << chord;
      }
    }
  }
}

TEST(PathData, NumbersOfAnyLengthAreRoundedAsStrtodRoundsThem) {
  std::mt19937 random(1);
  const auto digits = [&](size_t count) {
    return fmt::format("{:09}", random() % 1'000'000'000).substr(0, count);
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string number = std::array{"", "-", "+"}[round % 3] + digits(round % 7) + "." +
                               digits(1 + round % 8) + (round % 11 == 0 ? "e-2" : "");
    const Path path = parsePathData("M" + number + ".5");
    ASSERT_EQ(path.points.at(0), (Vec2{std::strtod(number.c_str(), nullptr), 0.5})) << number;
  }
}

TEST(PathData, MistakesGiveTheirOffset) {
  const std::pair<const char*, int> cases[] = {
      {"L1 1", 0},     {"M1", 2},         {"M1 1X", 4},
      {"M1 1Z2", 5},   {"M1 1L2 nan", 7}, {"M1 1e10", 3},
      {"M1e999 0", 1}, {"M1,,1", 3},      {"M0 0A1 1 0 2 0 1 1", 11}};
  for (const auto& [data, offset] : cases) {
    SCOPED_TRACE(data);
    const Error error = errorOf([text = data] { parsePathData(text); });
    EXPECT_EQ(error.code, ErrorCode::InvalidValue);
    EXPECT_THAT(error.detail, testing::HasSubstr(fmt::format("offset {} ", offset)));
  }
}

}  // namespace
}  // namespace offstage
