#include "server/workers/serialize.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>
#include <vector>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

struct EveryKind {
  bool operator==(const EveryKind&) const = default;

  double number = 0;
  std::string text;
  std::optional<int> present;
  std::optional<int> absent;
  std::variant<int, std::string> either;
  std::array<int, 2> fixed{};
  std::vector<Warning> warnings;
  std::map<std::string, bool> flags;
  std::set<std::filesystem::path> paths;
  StraightImage image;
};

EveryKind everyKind() {
  EveryKind value{.number = -0.25,
                  .text = {"a\0b", 3},
                  .present = 0,
                  .either = "second",
                  .fixed = {3, 4},
                  .warnings = {{WarningCode::UnknownFont, "why", "/where"}, {}},
                  .flags = {{"on", true}, {"", false}},
                  .paths = {"a/b.png"},
                  .image = StraightImage({2, 3})};
  value.image.at(1, 2)[3] = 200;
  return value;
}

TEST(Serialize, GivesBackWhatItWasGiven) {
  EXPECT_TRUE(deserialize<EveryKind>(serialize(everyKind())) == everyKind());
  EXPECT_TRUE(deserialize<EveryKind>(serialize(EveryKind{})) == EveryKind{});
}

TEST(Serialize, RefusesBytesThatAreTooFewOrTooMany) {
  const std::string bytes = serialize(everyKind());
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(deserialize<EveryKind>(bytes.substr(0, size)), Error) << size;
  }
  EXPECT_THROW(deserialize<EveryKind>(bytes + '!'), Error);
}

}  // namespace
}  // namespace offstage
