#include <gtest/gtest.h>

#include "tests/protocol/templates/expanded.hpp"

namespace offstage {
namespace {

constexpr std::string_view kComparedParams = R"(
    "n": {"type": "number", "default": 3}, "limit": {"type": "number", "default": 2},
    "none": {"type": "number", "optional": true}, "b": {"type": "boolean", "default": false},
    "s": {"type": "string", "enum": ["a", "b"], "default": "a"},
    "c": {"type": "color", "default": "red"},
    "l": {"type": "list", "items": "number", "default": [3, 4, 5]},
    "rows": {"type": "list", "items": "object", "default": [{"k": 1}, {"k": "1"}, {}]})";

std::string comparing(std::string_view comparison, std::string_view more = "") {
  return templateWith(
      kComparedParams,
      fmt::format(R"({{"if": {{{}}}, "type": "text", "text": ""{}}})", comparison, more));
}

TEST(Comparison, KeepsWhatPasses) {
  for (const char* kept :
       {R"("param": "n", "equals": 3)", R"("param": "n", "above": 2.9)",
        R"("param": "n", "below": 4)", R"("param": "n", "in": [1, 3])",
        R"("param": "b", "equals": false)", R"("param": "s", "in": ["b", "a"])",
        R"("param": "c", "equals": "#ff0000")", R"("param": "n", "above": "{{limit}}")",
        R"("param": "n", "in": "{{l}}")"}) {
    EXPECT_EQ(drawOf(comparing(kept), "{}").size(), 1) << kept;
  }
  for (const char* removed : {R"("param": "n", "equals": 4)", R"("param": "n", "above": 3)",
                              R"("param": "n", "below": 3)", R"("param": "n", "in": [])",
                              R"("param": "s", "equals": "b")", R"("param": "none", "below": 1)",
                              R"("param": "n", "above": "{{none}}")"}) {
    EXPECT_EQ(drawOf(comparing(removed), "{}").size(), 0) << removed;
  }
}

TEST(Comparison, IsDecidedForEachItem) {
  EXPECT_EQ(drawOf(comparing(R"("param": "index", "below": 2)", R"(, "each": "l")"), "{}").size(),
            2);
  EXPECT_EQ(drawOf(comparing(R"("param": "item", "above": 4)", R"(, "each": "l")"), "{}").size(),
            1);
  EXPECT_EQ(
      drawOf(comparing(R"("param": "item.k", "equals": 1)", R"(, "each": "rows")"), "{}").size(),
      1);
}

TEST(Comparison, ThatCouldNeverHoldIsAnError) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"("param": "m", "equals": 3)", "invalid_value /draw/0/if/param"},
      {R"("param": "l", "equals": 3)", "invalid_value /draw/0/if/param"},
      {R"("param": "s", "above": 3)", "invalid_value /draw/0/if/param"},
      {R"("param": "n", "equals": "3")", "wrong_type /draw/0/if/equals"},
      {R"("param": "n", "above": "{{s}}")", "wrong_type /draw/0/if/above"},
      {R"("param": "n", "in": 3)", "wrong_type /draw/0/if/in"},
      {R"("param": "s", "in": ["a", "c"])", "invalid_value /draw/0/if/in/1"},
      {R"("param": "n", "above": 1, "below": 5)", "invalid_value /draw/0/if/below"},
      {R"("param": "n", "equal": 3)", "unknown_key /draw/0/if/equal"},
      {R"("param": "n")", "missing_key /draw/0/if"},
  };
  for (const auto& [comparison, outcome] : cases) {
    EXPECT_EQ(outcomeWith(comparing(comparison), "{}"), outcome) << comparison;
  }
}

TEST(Comparison, IsCheckedWithoutValuesAndSoIsWhatItRemoves) {
  const auto check = [](std::string_view key) {
    const std::string text = templateWith(
        R"("n": {"type": "number", "min": 200}, "m": "number")",
        fmt::format(R"({{"if": {{"param": "n", "above": "{{{{m}}}}"}}, "type": "text", "{}": ""}})",
                    key));
    return outcomeOfStep([&] { checkTemplate(JsonTree(text, {}).root(), {}); });
  };
  EXPECT_EQ(check("text"), "ok");
  EXPECT_EQ(check("txt"), "unknown_key /draw/0/txt");
}

}  // namespace
}  // namespace offstage
