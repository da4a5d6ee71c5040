#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

// Its strings look like JSON, as misleadingly as they can.
nlohmann::json randomJsonValue(std::mt19937& random, int depth) {
  static const std::vector<std::string> kTexts{
      "",          "red",    "#fff",    "12px", "12",           "true",
      "{{title}}", "[1, 2]", "a, b: c", " é, ", "say \"hi\"",   "C:\\",
      ":",         "} end",  "it's so", "/a/b", "https://a.b/c"};
  static const nlohmann::json kScalars{0, 7, -3, 1.5, 0.25, true, false, nullptr};
  const auto text = [&] { return kTexts[random() % kTexts.size()]; };
  const size_t kind = depth == 0 ? 3 : random() % (depth < 3 ? 4 : 2);
  if (kind == 0) return text();
  if (kind == 1) return kScalars[random() % kScalars.size()];
  nlohmann::json items = kind == 2 ? nlohmann::json::array() : nlohmann::json::object();
  for (size_t left = random() % 6; left > 0; --left) {
    (kind == 2 ? items.emplace_back() : items[text()]) = randomJsonValue(random, depth + 1);
  }
  return items;
}

// Returns how many it tried.
int expectEachDeletionIsNamed(const std::string& text) {
  int tried = 0;
  int line = 1;
  bool inString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    if (mark == '\n') ++line;
    if (mark == '\\') ++at;
    if (mark == '"') inString = !inString;
    if (mark != '"' && (mark != ',' || inString)) continue;
    const std::string damaged = std::string(text).erase(at, 1);
    if (nlohmann::json::accept(damaged)) continue;  // 1,2 became 12.
    EXPECT_THAT(detailOf(damaged),
                testing::AllOf(HasSubstr(fmt::format("at line {},", line)),
                               HasSubstr(mark == ',' ? "comma is missing" : "quote is missing")))
        << damaged;
    ++tried;
  }
  return tried;
}

TEST(JsonSlips, EachMissingCommaOrQuoteIsNamedAtItsOwnLine) {
  int tried = 0;
  for (unsigned seed = 0; seed < 60 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    const nlohmann::json value = randomJsonValue(random, 0);
    std::string withWindowsLines;
    for (const char c : value.dump(1, '\t'))
      withWindowsLines += c == '\n' ? "\r\n\r\n" : std::string(1, c);
    for (const std::string& text : {value.dump(), value.dump(2), withWindowsLines}) {
      tried += expectEachDeletionIsNamed(text);
    }
  }
  EXPECT_GT(tried, 3000);
}

TEST(JsonSlips, AreShownWhereTheTextNeedsMending) {
  const std::pair<std::string, std::string> cases[] = {
      {"{\"a\": 1\n\n  \"b\": 2}", "line 1, column 8: a comma is missing"},
      {"[\r{}\r{}]", "line 2, column 3: a comma is missing"},
      {R"({"a": "red, "b": 2})", "column 7: a closing quote"},
      {R"({"a": red", "b": 2})", "column 7: an opening quote"},
      {R"({"a": 12"})", "column 7: an opening quote"},
      {"{\"a\": \"two\nlines\"}", "written \\n"},
      {R"({"a": "say "hi" now"})", "column 12: a quote inside a string"},
      {R"({"a" 1})", "column 5: a colon is missing"},
      {R"({a: 1})", R"(the key "a" needs double quotes)"},
      {R"({"a": True})", R"("True" is not a number, true)"},
      {R"({"a": .5})", R"(".5" is not a number as JSON)"},
      {R"({"a": 05})", "leading zero"},
      {"{\"a\": 1,\n}", "line 1, column 8: JSON allows no comma"},
      {"{\"a\": 1 // 5\" wide\n}", "no comments"},
      {"```json\n{}\n```", "Markdown fence"},
      {"{“a”: 1}", "curly"},
      {"{\"a\":\u00a01}", "no-break"},
      {R"({"a": "C:\dir"})", "backslash"},
      {R"([{"a": 1 {"a": 2}])", "expected '}'"},
      {R"({"a": [1})", "expected ']'"},
  };
  for (const auto& [text, clue] : cases) EXPECT_THAT(detailOf(text), HasSubstr(clue)) << text;
}

}  // namespace
}  // namespace offstage
