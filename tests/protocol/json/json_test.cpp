#include "protocol/json/json.hpp"

#include <gmock/gmock.h>

#include "protocol/json/json_builder.hpp"
#include "protocol/json/same_name.hpp"
#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

TEST(Json, HoldsEveryKindInWrittenOrder) {
  const JsonTree tree(
      R"({"z": [1, -2.5, 18446744073709551615], "a": "\u00e9\n", "t": true, "n": null})", {});
  const Json& root = tree.root();
  ASSERT_EQ(root.items().size(), 4);
  EXPECT_EQ(root.items()[0].key(), "z");
  EXPECT_EQ(root.find("z")->items()[1].number(), -2.5);
  EXPECT_EQ(root.find("z")->items()[2].number(), 0x1p64);
  EXPECT_EQ(root.find("a")->string(), "é\n");
  EXPECT_TRUE(root.find("t")->boolean());
  EXPECT_EQ(root.find("n"), nullptr);
  EXPECT_EQ(root.find("a")->find("a"), nullptr);
}

TEST(Json, OutlivesItsTextAndSurvivesAMove) {
  std::string text = R"({"a/b": [0, {"~": "kept", "": 1}]})";
  JsonTree first(text, {});
  text.assign(text.size(), 'x');
  const JsonTree tree(std::move(first));
  const Json& inner = tree.root().find("a/b")->items()[1];
  EXPECT_EQ(inner.find("~")->string(), "kept");
  EXPECT_EQ(inner.find("~")->pointer(), "/a~1b/1/~0");
  EXPECT_EQ(inner.find("")->pointer(), "/a~1b/1/");
  EXPECT_EQ(tree.root().pointer(), "");
}

TEST(Json, ARebuiltTreeKeepsTheOriginalPointers) {
  const JsonTree tree(R"(["a", "b", "c"])", {});
  JsonBuilder builder;
  const std::span<Json> elements = builder.allocate(1);
  elements[0] = tree.root().items()[2];
  JsonBuilder::setString(elements[0], builder.keep("changed"s));
  Json root = tree.root();
  JsonBuilder::setArray(root, elements);
  EXPECT_EQ(root.items()[0].string(), "changed");
  EXPECT_EQ(root.items()[0].pointer(), "/2");
  EXPECT_EQ(tree.root().items()[2].string(), "c");
}

TEST(Json, AcceptsAByteOrderMarkAndWindowsLineEnds) {
  EXPECT_EQ(outcomeOf("\xEF\xBB\xBF{\r\n\"width\": 1,\r\n\"height\": 1\r\n}\r\n"), "ok");
}

TEST(Json, SyntaxErrorsGiveTheirPlaceOrCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"{\n  \"a\": 1,\n  \"b\": ?\n}", "line 3, column 8"},
      {"\xEF\xBB\xBF[\"éé\", ?]", "line 1, column 8"},
      {"{\"a\": 1", "line 1, column 8"},
      {"{} x", "line 1, column 4"},
      {"{}\n\0"s, "line 2, column 1"},
      {"[1,\r\n]", "comma"},
      {"{// note\n}", "comments"},
      {"{'a': 1}", "double quotes"},
      {"[\"caf\xE9\"]", "UTF-8"},
      {"\xFF\xFE{\0}\0"s, "UTF-16"},
      {"\0{\0}"s, "UTF-16"},
      {"", "empty"},
      {" \r\n", "empty"},
      {"\xEF\xBB\xBF", "empty"},
  };
  for (const auto& [text, clue] : cases) {
    EXPECT_EQ(outcomeOf(text), "invalid_json ") << text;
    EXPECT_THAT(detailOf(text), HasSubstr(clue));
  }
}

TEST(Json, ASyntaxErrorDoesNotEchoALongString) {
  EXPECT_LT(detailOf("[\"" + std::string(10'000, 'a')).size(), 200);
}

TEST(Json, EveryTruncationIsInvalid) {
  const std::string text =
      withNode(R"("type": "text", "text": "é\u00e9", "x": -1.5e2, "clip": true)");
  for (size_t size = 0; size < text.size(); ++size) {
    EXPECT_EQ(outcomeOf(text.substr(0, size)), "invalid_json ") << size;
  }
}

TEST(Json, PointsAtNumbersThatOverflow) {
  EXPECT_EQ(outcomeOf(R"({"a": [{}, [], 1e999]})"), "invalid_value /a/2");
  EXPECT_EQ(outcomeOf(R"({"a": 1, "b": -123456789012345678901234567890})"), "invalid_value /b");
}

TEST(Json, RefusesRepeatedKeys) {
  EXPECT_EQ(outcomeOf(R"({"a": [{"x": 1, "y": 2, "\u0078": 3}]})"), "duplicate_key /a/0/x");
  EXPECT_EQ(outcomeOf(R"({"": 1, "": 1})"), "duplicate_key /");
  std::string many = "{";
  for (int i = 0; i < 50'000; ++i) many += fmt::format("\"k{}\": 0,", i);
  EXPECT_EQ(outcomeOf(many + R"("k777": 0})"), "duplicate_key /k777");
  EXPECT_EQ(JsonTree(many + R"("last": 0})", {}).root().items().size(), 50'001);
}

TEST(Json, NamesDifferByAnyOneByteOrByTheirLength) {
  for (std::string name; name.size() < 20; name += 'a') {
    EXPECT_TRUE(sameName(name, std::string(name)));
    EXPECT_FALSE(sameName(name, name + 'a'));
    for (size_t at = 0; at < name.size(); ++at) {
      EXPECT_FALSE(sameName(name, std::string(name).replace(at, 1, "b"))) << name << at;
    }
  }
}

TEST(Json, AnyDepthIsReadOrPassesTheLimit) {
  for (size_t depth = 1; depth < 40; ++depth) {
    const std::string text = std::string(depth, '[') + "0" + std::string(depth, ']');
    const ErrorCode code = errorIn(text, {.maxDepth = 4}).value().code;
    EXPECT_EQ(code, depth < 24 ? ErrorCode::WrongType : ErrorCode::LimitExceeded) << depth;
  }
  EXPECT_EQ(errorIn(std::string(100'000, '[')).value().code, ErrorCode::LimitExceeded);
}

TEST(Json, RefusesTooManyValuesButNotCommasInStrings) {
  const std::string zeros = repeated(repeated("0,", 1000), 8100);
  EXPECT_EQ(outcomeOf("[" + zeros + "0]"), "limit_exceeded ");
  EXPECT_EQ(outcomeOf(withFields(R"("$comment": "\")" + zeros + "\"")), "ok");
}

}  // namespace
}  // namespace offstage
