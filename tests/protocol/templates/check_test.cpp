#include <gtest/gtest.h>

#include "tests/protocol/templates/expanded.hpp"

namespace offstage {
namespace {

std::string checked(std::string_view entries) {
  const std::string text = templateWith(
      R"("s": "string", "n": "number", "c": "color", "a": {"type": "asset", "default": ""},
         "l": {"type": "list", "items": "number"}, "rows": {"type": "list", "items": "object"},
         "side": {"type": "string", "default": "sideways"})",
      entries);
  return outcomeOfStep([&] { checkTemplate(JsonTree(text, {}).root(), {}); });
}

// Each is valid for some values, though not for the first that come to mind.
constexpr std::string_view kDependOnValues = R"(
    {"type": "text", "text": "{{s}}", "align": "{{s}}", "fill": "{{s}}", "lineHeight": "{{n}}"},
    {"type": "path", "d": "{{s}}", "fill": "{{c}}", "anchor": "{{l}}"},
    {"type": "image", "if": "a", "src": "{{a}}", "crop": [0, 0, "{{n}}", "{{n}}"]},
    {"type": "rect", "each": "rows", "width": "{{item.w}}", "height": 1, "fill": "{{item.fill}}"},
    {"type": "triangles", "positions": "{{l}}", "indices": [0, 1, 7]})";

TEST(CheckTemplate, AcceptsWhatSomeValuesMakeValid) { EXPECT_EQ(checked(kDependOnValues), "ok"); }

TEST(CheckTemplate, FindsMistakesInEveryBranch) {
  EXPECT_EQ(checked(R"({"if": "!s", "type": "text", "txt": "{{s}}"})"), "unknown_key /draw/0/txt");
  EXPECT_EQ(checked(R"({"each": "l", "type": "text", "text": "{{item}}", "fill": "blurple"})"),
            "invalid_value /draw/0/fill");
  EXPECT_EQ(checked(R"({"type": "text", "text": "", "x": "{{s}}"})"), "wrong_type /draw/0/x");
  EXPECT_EQ(checked(R"({"type": "text", "text": "", "align": "{{side}}"})"),
            "invalid_value /draw/0/align");
  EXPECT_EQ(checked(R"({"type": "image", "src": "{{s}}"})"), "invalid_value /draw/0/src");
}

TEST(CheckTemplate, LooksPastWhatItCannotGuess) {
  EXPECT_EQ(
      checked(R"({"type": "path", "d": "{{s}}"}, {"type": "text", "text": "", "align": "{{s}}",
                        "size": "{{n}}"}, {"type": "image"})"),
      "missing_key /draw/2");
}

}  // namespace
}  // namespace offstage
