#include "protocol/json/json_slips.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/base/error.hpp"

namespace offstage::protocol {
namespace {

constexpr std::string_view kJsonSpaces = " \t\r\n";
constexpr std::string_view kWordEnds = " \t\r\n,:[]{}\"";

// A string with its quotes, a word or number, or one other character.
struct SlipToken {
  bool isString() const { return text.starts_with('"'); }
  bool isWord() const { return !text.empty() && kWordEnds.find(text[0]) == kWordEnds.npos; }
  size_t end() const { return start + text.size(); }

  size_t start = 0;
  std::string_view text;
  bool isUnclosed = false;
};

// The line on which the parser gave up. No string spans lines, so it can be read alone.
class SlipLine {
 public:
  SlipLine(std::string_view text, size_t offset) {
    const size_t start = text.substr(0, offset).find_last_of("\r\n") + 1;
    text_ = text.substr(0, text.find_first_of("\r\n", offset));
    for (found = tokenAt(start); found.end() <= offset && found.end() < text_.size();) {
      before = found;
      found = tokenAt(found.end());
    }
    // The line or the text has ended, which only a string cannot survive.
    if (found.end() <= offset && !found.isUnclosed) found = {offset};
    for (size_t at = start; at < text_.size(); ++at) {
      if (text_[at] == '"') hasOddQuotes = !hasOddQuotes;
      if (text_[at] == '\\') ++at;
    }
  }

  SlipToken found;
  SlipToken before;  // What `found` touches, which may be a space.
  bool hasOddQuotes = false;

 private:
  SlipToken tokenAt(size_t start) const {
    const std::string_view rest = text_.substr(start);
    if (!rest.starts_with('"')) {
      return {start, rest.substr(0, std::max<size_t>(1, rest.find_first_of(kWordEnds)))};
    }
    for (size_t at = 1; at < rest.size(); ++at) {
      if (rest[at] == '"') return {start, rest.substr(0, at + 1)};
      if (rest[at] == '\\') ++at;
    }
    return {start, rest, true};
  }

  std::string_view text_;
};

bool isJsonScalar(std::string_view word) { return nlohmann::json::accept(word); }

// As in 1.52.5 or truefalse.
bool isTwoScalars(std::string_view word) {
  constexpr size_t kLongestPair = 64;
  for (size_t split = 1; split < word.size() && word.size() <= kLongestPair; ++split) {
    if (isJsonScalar(word.substr(0, split)) && isJsonScalar(word.substr(split))) return true;
  }
  return false;
}

// The habits that people bring from JavaScript, chats and word processors.
std::optional<std::string> habitIn(std::string_view token) {
  if (token.starts_with("//") || token.starts_with("/*")) {
    return "JSON has no comments; use a \"$comment\" key";
  }
  if (token.starts_with("```")) return "this is a Markdown fence; remove it and the closing one";
  if (token.starts_with('\'')) return "JSON strings take double quotes";
  for (const std::string_view curly : {"“", "”", "„", "‘", "’"}) {
    if (token.starts_with(curly)) return "JSON strings take straight double quotes, not curly ones";
  }
  for (const std::string_view space : {"\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff"}) {
    if (token.find(space) == token.npos) continue;
    return "there is a no-break or invisible space here, which JSON allows only in a string";
  }
  return std::nullopt;
}

// A string that lacks its closing quote ends at the next one's opening quote, or with the line.
std::optional<Slip> findQuoteSlip(const SlipLine& line, bool awaitsString) {
  const SlipToken& found = line.found;
  constexpr std::string_view kUnclosed =
      "a closing quote is missing from the string that starts here";
  if (found.isUnclosed && awaitsString) {
    return Slip{found.start, fmt::format("{}; a line break in a string is written \\n", kUnclosed)};
  }
  if (line.before.isString()) {
    if (line.hasOddQuotes) {
      return Slip{line.before.start,
                  fmt::format("{}, or a quote in it is not written \\\"", kUnclosed)};
    }
    if (found.isWord() && !habitIn(found.text) && !isJsonScalar(found.text)) {
      return Slip{found.start - 1, "a quote inside a string is written \\\""};
    }
  }
  if (!line.hasOddQuotes || habitIn(found.text)) return std::nullopt;
  const bool afterWord = found.isString() && line.before.isWord();
  return Slip{afterWord ? line.before.start : found.start, "an opening quote is missing"};
}

std::optional<Slip> findWordSlip(const SlipToken& word, Awaited awaited) {
  if (std::optional<std::string> habit = habitIn(word.text)) return Slip{word.start, *habit};
  if (awaited == Awaited::End || awaited == Awaited::Colon) return std::nullopt;
  if (awaited == Awaited::Key) {
    return Slip{word.start, fmt::format("the key {} needs double quotes", quote(word.text))};
  }
  if (isJsonScalar(word.text)) return std::nullopt;
  if (isTwoScalars(word.text)) {
    return Slip{word.start,
                fmt::format("a comma is missing in {}{}", quote(word.text),
                            word.text.starts_with('0') ? ", or it has a leading zero" : "")};
  }
  const bool numeric = word.text.find_first_not_of("+-.0123456789") == word.text.npos;
  return Slip{word.start,
              fmt::format("{} is not {}", quote(word.text),
                          numeric ? "a number as JSON writes them, such as -0.5 or 12"
                                  : "a number, true, false or null; a string needs double quotes")};
}

// `last` is the last byte before `next`, spaces apart.
std::optional<Slip> findSeparatorSlip(std::string_view text, size_t last, const SlipToken& next,
                                      Awaited awaited) {
  if ((next.text == "}" || next.text == "]") && text[last] == ',') {
    return Slip{last, "JSON allows no comma before a closing bracket"};
  }
  const bool startsValue = next.isString() || next.isWord() || next.text == "{" || next.text == "[";
  if ((awaited == Awaited::NextElement && startsValue) ||
      (awaited == Awaited::NextMember && next.isString())) {
    return Slip{last + 1, "a comma is missing"};
  }
  if (awaited == Awaited::Colon && startsValue) return Slip{last + 1, "a colon is missing"};
  return std::nullopt;
}

// Whether the parser, having started a string, stopped at a byte that no string may hold.
bool isBadInsideString(const SlipLine& line, std::string_view text, size_t offset) {
  if (!line.found.isString() || offset >= line.found.end()) return false;
  if (text[offset] == '\t') return !line.hasOddQuotes;
  return line.found.isUnclosed || !isJsonScalar(line.found.text);
}

}  // namespace

std::optional<Slip> findSlip(std::string_view text, size_t offset, Awaited awaited) {
  offset = std::min(offset, text.size());
  const SlipLine line(text, offset);
  const SlipToken& found = line.found;
  const size_t last = text.substr(0, found.start).find_last_not_of(kJsonSpaces);
  if (last == text.npos && !found.isString()) {
    const std::optional<std::string> habit = habitIn(found.text);
    return habit ? std::optional(Slip{found.start, *habit}) : std::nullopt;
  }
  if (found.text.empty() || isBadInsideString(line, text, offset)) return std::nullopt;

  // The parser tells of no separator that it has passed.
  const char passed = last == text.npos ? ' ' : text[last];
  if (passed == ',' && awaited == Awaited::NextMember) awaited = Awaited::Key;
  if (passed == ',' && awaited == Awaited::NextElement) awaited = Awaited::Value;
  if (passed == ':' && awaited == Awaited::Colon) awaited = Awaited::Value;

  std::optional<Slip> slip =
      findQuoteSlip(line, awaited == Awaited::Key || awaited == Awaited::Value);
  if (!slip && found.isWord()) slip = findWordSlip(found, awaited);
  if (!slip && last != text.npos) slip = findSeparatorSlip(text, last, found, awaited);
  return slip;
}

}  // namespace offstage::protocol
