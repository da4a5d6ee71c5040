#include <gtest/gtest.h>

#include "tests/protocol/templates/expanded.hpp"

namespace offstage {
namespace {

std::string outcomeOfBounded(std::string_view declaration, std::string_view value) {
  return outcomeWith(templateWith(fmt::format(R"("p": {{{}}})", declaration), ""),
                     fmt::format(R"({{"p": {}}})", value));
}

TEST(ParamBounds, TakeTheirEndsAndRefuseWhatIsPast) {
  const std::array<std::string_view, 3> cases[] = {
      {R"("type": "number", "min": 0, "max": 5)", "0", "-0.1"},
      {R"("type": "number", "min": 0, "max": 5)", "5", "5.1"},
      {R"("type": "number", "max": 8e9)", "8e9", "9e9"},
      {R"("type": "number", "enum": [1, 2.5])", "2.5", "2"},
      {R"("type": "string", "enum": ["dark", "light"])", R"("dark")", R"("Dark")"},
      {R"("type": "color", "enum": ["red"])", R"("#f00")", R"("#f01")"},
      {R"("type": "string", "maxLength": 3)", R"("é日😀")", R"("abcd")"},
      {R"("type": "list", "maxLength": 2)", R"(["long", "er"])", R"(["a", "b", "c"])"},
      {R"("type": "list", "items": "number", "max": 1)", "[1, 0]", "[1, 2]"},
      {R"("type": "list", "enum": ["a"])", R"(["a", "a"])", R"(["a", "b"])"},
      {R"("type": "list", "items": {"type": "string", "maxLength": 1})", R"(["a"])", R"(["ab"])"},
      {R"("type": "list", "items": {"max": {"type": "number", "min": 1}})", R"([{"max": 1}])",
       R"([{"max": 0}])"},
  };
  for (const auto& [declaration, good, bad] : cases) {
    EXPECT_EQ(outcomeOfBounded(declaration, good), "ok") << declaration;
    EXPECT_EQ(outcomeOfBounded(declaration, bad), "invalid_value /params/p") << declaration;
  }
  EXPECT_EQ(
      outcomeWith(templateWith(R"("p": {"type": "number", "max": 5})", ""), "{}", {{"p", "6"}}),
      "invalid_value /params/p");
}

TEST(ParamBounds, MustSuitTheTypeAndTheDefault) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"("type": "string", "min": 1)", "invalid_value /params/p/min"},
      {R"("type": "number", "maxLength": 1)", "invalid_value /params/p/maxLength"},
      {R"("type": "number", "min": 2, "max": 1)", "invalid_value /params/p/max"},
      {R"("type": "number", "enum": [])", "invalid_value /params/p/enum"},
      {R"("type": "number", "enum": [1, "2"])", "wrong_type /params/p/enum/1"},
      {R"("type": "number", "max": 1, "default": 2)", "invalid_value /params/p/default"},
  };
  for (const auto& [declaration, outcome] : cases) {
    EXPECT_EQ(outcomeOfBounded(declaration, "1"), outcome);
  }
}

}  // namespace
}  // namespace offstage
