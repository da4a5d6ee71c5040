#include "renderer/svg/css/syntax.hpp"

#include <unicode/unistr.h>

#include <cctype>

#include "protocol/base/spelling.hpp"

namespace offstage::renderer::svg {
namespace {

// Just past the string that starts at `at`.
size_t endOfString(std::string_view text, size_t at) {
  const char mark = text[at];
  for (++at; at < text.size() && text[at] != mark && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

// Just past a url(...) with no quotes, whose bracket is at `at`. Zero for any other bracket.
size_t endOfBareUrl(std::string_view text, size_t at) {
  if (at < 3 || !isKeyword(text.substr(at - 3, 3), "url")) return 0;
  const size_t first = text.find_first_not_of(kSpaces, at + 1);
  if (first == text.npos || text[first] == '"' || text[first] == '\'') return 0;
  return std::min(text.find(')', at), text.size() - 1) + 1;
}

// The scanner is just past a backslash.
void takeEscape(Scanner& scanner, std::string& text) {
  const std::string_view digits = scanner.rest().substr(0, 6);
  uint32_t code = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
  if (end == digits.data()) {
    if (!digits.starts_with('\n')) text += digits.substr(0, 1);
    return scanner.skip(1);
  }
  if (code == 0 || code > 0x10FFFF || U_IS_SURROGATE(code)) code = 0xFFFD;
  icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
  scanner.skip(end - digits.data());
  scanner.take(" ");
}

}  // namespace

std::string withoutComments(std::string_view css) {
  std::string result;
  for (size_t at = 0; at < css.size();) {
    size_t end = at + (css[at] == '\\' ? 2 : 1);
    if (css[at] == '"' || css[at] == '\'') end = endOfString(css, at);
    if (css[at] == '(') end = std::max(end, endOfBareUrl(css, at));
    if (css.substr(at, 2) == "/*") {
      end = std::min(css.find("*/", at + 2), css.size()) + 2;
    } else {
      result += css.substr(at, end - at);
    }
    at = end;
  }
  return result;
}

size_t findOutside(std::string_view text, std::string_view marks) {
  size_t depth = 0;
  for (size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (depth == 0 && std::ranges::find(marks, c) != marks.end()) return at;
    size_t next = at + (c == '\\' ? 2 : 1);
    if (c == '"' || c == '\'') {
      next = endOfString(text, at);
    } else if (const size_t end = c == '(' ? endOfBareUrl(text, at) : 0) {
      next = end;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
      --depth;
    }
    at = next;
  }
  return text.size();
}

std::string_view takeUntilOutside(Scanner& scanner, std::string_view marks) {
  const std::string_view taken = scanner.rest().substr(0, findOutside(scanner.rest(), marks));
  scanner.skip(taken.size());
  return taken;
}

std::vector<std::string_view> splitAt(std::string_view text, char mark) {
  std::vector<std::string_view> pieces;
  while (true) {
    const size_t end = findOutside(text, {&mark, 1});
    pieces.push_back(withoutOuterSpaces(text.substr(0, end)));
    if (end == text.size()) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  Scanner scanner(text);
  for (scanner.skipSpaces(); !scanner.atEnd(); scanner.skipSpaces()) {
    words.push_back(takeUntilOutside(scanner, kSpaces));
  }
  return words;
}

bool isKeyword(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {},
                            [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
}

bool isAmong(std::string_view text, std::string_view keywords) {
  for (Scanner scanner(keywords); !scanner.atEnd(); scanner.skip(1)) {
    if (isKeyword(text, scanner.takeUntil(" "))) return true;
  }
  return false;
}

std::string takeName(Scanner& scanner) {
  std::string name;
  while (!scanner.atEnd()) {
    const auto c = static_cast<unsigned char>(scanner.rest().front());
    if (c < 0x80 && std::isalnum(c) == 0 && c != '-' && c != '_' && c != '\\') break;
    scanner.skip(1);
    if (c == '\\') {
      takeEscape(scanner, name);
    } else {
      name += static_cast<char>(c);
    }
  }
  return name;
}

std::string unquoted(std::string_view text) {
  text = withoutOuterSpaces(text);
  if (text.starts_with('"') || text.starts_with('\'')) {
    text = text.substr(1, text.size() - (text.size() > 1 && text.back() == text.front() ? 2 : 1));
  }
  std::string result;
  for (Scanner scanner(text); !scanner.atEnd();) {
    result += scanner.takeUntil("\\");
    if (scanner.take("\\")) takeEscape(scanner, result);
  }
  return result;
}

std::optional<Call> takeCall(Scanner& scanner) {
  Scanner ahead = scanner;
  Call call{toLowerAscii(takeName(ahead))};
  if (!ahead.take("(")) return {};
  const std::string_view rest = ahead.rest();
  const size_t first = rest.find_first_not_of(kSpaces);
  const bool bare = call.name == "url" && rest.find_first_of("\"'") != first;
  const size_t end = bare ? std::min(rest.find(')'), rest.size()) : findOutside(rest, ")");
  call.arguments = withoutOuterSpaces(rest.substr(0, end));
  ahead.skip(end + 1);
  scanner = ahead;
  return call;
}

std::optional<Call> asCall(std::string_view text) {
  Scanner scanner(withoutOuterSpaces(text));
  std::optional<Call> call = takeCall(scanner);
  return scanner.atEnd() ? call : std::nullopt;
}

std::optional<std::string> asUrl(std::string_view text) {
  const std::optional<Call> call = asCall(text);
  if (!call || call->name != "url") return {};
  return std::string(withoutOuterSpaces(unquoted(call->arguments)));
}

}  // namespace offstage::renderer::svg
