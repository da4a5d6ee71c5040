#include <gtest/gtest.h>

#include <random>

#include "tests/protocol/templates/expanded.hpp"

namespace offstage {
namespace {

constexpr std::string_view kEveryType = R"(
    "s": {"type": "string", "default": "hi"}, "n": {"type": "number", "default": 2.5},
    "b": {"type": "boolean", "default": true}, "c": {"type": "color", "default": "red"},
    "a": {"type": "asset", "default": "a.png"}, "o": {"type": "string", "optional": true},
    "l": {"type": "list", "items": "number", "default": [1, 2]},
    "people": {"type": "list", "default": [],
               "items": {"name": "string", "photo": {"type": "asset", "default": "none.png"},
                         "tags": {"type": "list", "optional": true}}},
    "rows": {"type": "list", "items": "object", "optional": true})";

nlohmann::json expanded(std::string_view entries, std::string_view values = "{}",
                        Texts texts = {}) {
  return drawOf(templateWith(kEveryType, entries), values, std::move(texts));
}

std::string outcome(std::string_view entries, std::string_view values = "{}", Texts texts = {}) {
  return outcomeWith(templateWith(kEveryType, entries), values, std::move(texts));
}

TEST(Placeholders, TakeTheirTypeAloneAndAreTextAmongText) {
  EXPECT_EQ(expanded(R"("{{s}}", "{{n}}", "{{ b }}", "{{l}}", "{{o}}")"),
            R"(["hi", 2.5, true, [1, 2], null])"_json);
  EXPECT_EQ(expanded(R"("{{s}} {{n}} {{b}} [{{o}}]", {"text": "{{n}}"}, {"text": "{{o}}"})",
                     R"({"n": 8000000000})"),
            R"(["hi 8000000000 true []", {"text": "8000000000"}, {"text": ""}])"_json);
  EXPECT_EQ(expanded(R"("{{{{s}}", "{{{s}}}", "{{{{{{s}}", "}} {", {"{{s}}": 1})"),
            R"(["{{s}}", "{hi}", "{{hi", "}} {", {"{{s}}": 1}])"_json);
}

TEST(Placeholders, CannotLeadASrcOutOfWhatIsWrittenBeforeThem) {
  const auto outcomeOfSrc = [](const std::string& src, const std::string& value) {
    return outcome(R"({"type": "image", "src": ")" + src + R"("})", "{}", {{"a", value}});
  };
  for (const char* src :
       {"https://host/dir/{{a}}", "photos:me/{{a}}", "photos:{{a}}", "art/{{a}}"}) {
    for (const char* value : {"../a", "a/../../b", "..", "%2e%2E/a", ".%2e%2fa", "%252e%252e%252fa",
                              "%%32%65./a", "..\\a", "..%5Ca", "..;x/a", "..?a", "..#", ".\t./a",
                              "..%00/a", "%c0%ae%c0%ae/a", "．．／a", "%u002e./a"}) {
      EXPECT_EQ(outcomeOfSrc(src, value), "asset_forbidden /draw/0/src") << src << ' ' << value;
    }
    for (const char* value : {"a/b.png", "a..b", "..a/b..", ".../a", "100%.png", "a.png?v=.."}) {
      EXPECT_EQ(outcomeOfSrc(src, value), "ok") << src << ' ' << value;
    }
  }
  EXPECT_EQ(outcomeOfSrc("https://host/dir/{{a}}{{a}}/b", "."), "asset_forbidden /draw/0/src");
  EXPECT_EQ(outcomeOfSrc("https://host/dir/.%2{{a}}/b", "e"), "asset_forbidden /draw/0/src");
  EXPECT_EQ(outcomeOfSrc("https://host/dir/../{{a}}", "b"), "ok");
  EXPECT_EQ(outcomeOfSrc("https://host/get?path=/{{a}}", "../b"), "ok");
  EXPECT_EQ(outcomeOfSrc("{{a}}", "https://host/a/../b"), "ok");
}

TEST(Placeholders, AnyValueStaysText) {
  const std::vector<std::string> pieces{"{{", "}}",  "s", "{{n}}", "\"",
                                        "\\", "<b>", "{", "\n",    "é"};
  std::mt19937 random(4);
  for (int run = 0; run < 200; ++run) {
    std::string value;
    for (int i = 0; i < 6; ++i) value += pieces[random() % pieces.size()];
    const nlohmann::json expected{value, "<" + value + ">"};
    EXPECT_EQ(expanded(R"("{{s}}", "<{{s}}>")", nlohmann::json{{"s", value}}.dump()), expected);
    EXPECT_EQ(expanded(R"("{{s}}", "<{{s}}>")", "{}", {{"s", value}}), expected);
  }
}

TEST(Placeholders, NeedParams) {
  const JsonTree tree(R"({"draw": ["{{s}}"]})", {});
  EXPECT_EQ(&Expansion(tree.root(), {}, {}).root(), &tree.root());
  EXPECT_EQ(outcomeWith(R"({"width": 8, "height": 8})", R"({"s": 1})"), "unknown_key /params/s");
}

TEST(Placeholders, AreCheckedInBranchesThatAreRemoved) {
  EXPECT_EQ(outcome(R"({"if": "o", "text": "{{nobody}}"})"), "invalid_value /draw/0/text");
  EXPECT_EQ(outcome(R"({"each": "people", "x": "{{item.age}}"})"), "invalid_value /draw/0/x");
  EXPECT_EQ(outcome(R"({"x": "{{item}}"})"), "invalid_value /draw/0/x");
  EXPECT_EQ(outcome(R"({"text": "{{s"})"), "invalid_value /draw/0/text");
  EXPECT_EQ(outcome(R"({"if": "!nobody"})"), "invalid_value /draw/0/if");
  EXPECT_EQ(outcome(R"({"each": "s"})"), "invalid_value /draw/0/each");
}

TEST(Placeholders, NeverMakeStructure) {
  EXPECT_EQ(outcome(R"({"type": "list", "draw": "{{rows}}"})"), "invalid_value /draw/0/draw");
  EXPECT_EQ(outcome(R"({"each": "rows", "fill": "{{item}}"})"), "invalid_value /draw/0/fill");
  EXPECT_EQ(outcome(R"({"type": "{{s}}"})"), "invalid_value /draw/0/type");
  EXPECT_EQ(outcome(R"({"type": "text", "text": "{{l}}"})"), "invalid_value /draw/0/text");
}

TEST(Placeholders, OnlyAnAssetReachesSrc) {
  EXPECT_EQ(outcome(R"({"type": "image", "src": "{{a}}"},
      {"type": "image", "each": "people", "src": "{{index}}/{{item.photo}}"})"),
            "ok");
  for (const char* src : {"{{s}}", "x/{{s}}.png", "{{n}}.png", "{{c}}", "{{item.any}}"}) {
    EXPECT_EQ(outcome(fmt::format(R"({{"each": "rows", "src": "{}"}})", src)),
              "invalid_value /draw/0/src");
  }
  EXPECT_EQ(outcome(R"({"animate": {"clip.stencil.src": {"keys": [["{{n}}", "{{s}}"]]}}})"),
            "invalid_value /draw/0/animate/clip.stencil.src/keys/0/1");
}

TEST(If, RemovesForAbsentFalseAndEmpty) {
  const std::string_view entries = R"({"if": "s", "x": 1}, {"if": "b", "x": 2}, {"if": "l", "x": 3},
      {"if": "o", "x": 4}, {"if": "!o", "x": 5}, {"if": "n", "x": 6})";
  EXPECT_EQ(expanded(entries, R"({"o": "x"})"),
            R"([{"x": 1}, {"x": 2}, {"x": 3}, {"x": 4}, {"x": 6}])"_json);
  EXPECT_EQ(expanded(entries, R"({"s": "", "b": false, "l": [], "n": 0})"),
            R"([{"x": 5}, {"x": 6}])"_json);
}

TEST(Each, RepeatsNestsAndFilters) {
  EXPECT_EQ(expanded(R"({"each": "people", "if": "item.name", "id": "{{index}}:{{item.photo}}",
                         "draw": [{"each": "item.tags", "text": "{{index}}{{item}}"}]})",
                     R"({"people": [{"name": "A", "tags": ["x", "y"]}, {"name": ""},
                                    {"name": "C", "photo": "c.png"}]})"),
            R"([{"id": "0:none.png", "draw": [{"text": "0x"}, {"text": "1y"}]},
                {"id": "2:c.png", "draw": []}])"_json);
  EXPECT_EQ(expanded(R"({"each": "rows", "x": "{{item.x}}"})", R"({"rows": [{"x": 3}, {}]})"),
            R"([{"x": 3}, {"x": null}])"_json);
}

TEST(Each, PointersLeadIntoTheTemplateAsWritten) {
  EXPECT_EQ(outcome(R"({"if": "o"}, {"each": "l", "type": "pushTint", "color": "red"},
                       {"each": "l", "type": "pushLayer", "opacity": "{{item}}"})",
                    R"({"l": [0, 1, 0, 7]})"),
            "invalid_value /draw/2/opacity");
  EXPECT_EQ(outcome(R"({"type": "line", "points": "{{l}}"})", R"({"l": [0, 0, 0, 1e30]})"),
            "invalid_value /draw/0/points");
}

TEST(Each, StaysWithinTheLimits) {
  const std::string nested =
      templateWith(R"("l": "list")", R"({"each": "l", "type": "list", "draw": [
                              {"each": "l", "type": "text", "text": "{{item}}{{item}}"}]})");
  const auto withItems = [&](size_t count, size_t size) {
    return outcomeWith(nested, "{}", Texts(count, {"l", std::string(size, 'x')}),
                       {.maxBody = 100'000, .maxNodes = 110});
  };
  EXPECT_EQ(withItems(10, 100), "ok");
  EXPECT_EQ(withItems(11, 100), "limit_exceeded /draw/0/draw/0/each");
  EXPECT_EQ(withItems(10, 1000), "limit_exceeded /draw/0/draw/0/text");
}

TEST(Params, TextsAreReadAsTheirTypes) {
  EXPECT_EQ(
      expanded(R"("{{s}}", "{{n}}", "{{b}}", "{{l}}", {"each": "people", "id": "{{item.name}}"})",
               R"({"s": "from JSON"})",
               {{"l", "3"},
                {"s", "7"},
                {"n", "-1e2"},
                {"b", "false"},
                {"l", "4"},
                {"people", R"({"name": "A"})"}}),
      R"(["from JSON", -100, false, [3, 4], {"id": "A"}])"_json);
  for (const char* text : {"", "1px", "nan", "inf", " 1"}) {
    EXPECT_EQ(outcome("", "{}", {{"n", text}}), "wrong_type /params/n") << text;
  }
  EXPECT_EQ(outcome("", "{}", {{"s", "a"}, {"s", "b"}}), "duplicate_key /params/s");
  EXPECT_EQ(outcome("", "{}", {{"s", "\xFF"}}), "invalid_value /params/s");
}

TEST(Params, ValuesAreChecked) {
  EXPECT_EQ(outcome("", R"({"s": 1})"), "wrong_type /params/s");
  EXPECT_EQ(outcome("", R"({"c": "reddish"})"), "invalid_value /params/c");
  EXPECT_EQ(outcome("", R"({"l": [1, null]})"), "wrong_type /params/l");
  EXPECT_EQ(outcome("", R"({"people": [{}]})"), "missing_key /params/people");
  EXPECT_EQ(outcome("", R"({"people": [{"name": "", "age": 1}]})"), "unknown_key /params/people");
  EXPECT_EQ(outcome("", R"({"rows": [{"x": {}}]})"), "wrong_type /params/rows");
  EXPECT_EQ(outcome("", R"({"z": 1})"), "unknown_key /params/z");
  EXPECT_EQ(outcome("", "[]"), "wrong_type ");
  EXPECT_EQ(outcomeWith(templateWith(R"("t": "string")", ""), R"({"t": null})"),
            "missing_key /params/t");
}

TEST(Params, DeclarationsAreChecked) {
  const auto declaring = [](auto params) { return outcomeWith(templateWith(params, ""), "{}"); };
  EXPECT_EQ(declaring(R"("sig": "string")"), "invalid_value /params/sig");
  EXPECT_EQ(declaring(R"("a b": "string")"), "invalid_value /params/a b");
  EXPECT_EQ(declaring(R"("t": {"type": "text"})"), "invalid_value /params/t/type");
  EXPECT_EQ(declaring(R"("t": {"type": "string", "items": "number"})"),
            "unknown_key /params/t/items");
  EXPECT_EQ(declaring(R"("t": {"type": "number", "default": "1"})"),
            "wrong_type /params/t/default");
  EXPECT_EQ(declaring(R"("t": {"type": "list", "items": {"type": "number"}, "default": [1]})"),
            "ok");
}

}  // namespace
}  // namespace offstage
