#include "renderer/shader/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"

namespace offstage::renderer::glsl {
namespace {

constexpr size_t kLongestToken = 256;  // As in WebGL 1.

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

size_t lengthOfName(std::string_view rest) {
  return std::ranges::find_if(rest, [](char c) { return !isLetter(c) && !isDigit(c); }) -
         rest.begin();
}

size_t lengthOfNumber(std::string_view rest) {
  if (rest.starts_with("0x") || rest.starts_with("0X")) return lengthOfName(rest);
  size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char c = rest[length];
    const bool inExponent = rest[length - 1] == 'e' || rest[length - 1] == 'E';
    const bool isItsSign = inExponent && (c == '+' || c == '-');
    if (!isLetter(c) && !isDigit(c) && c != '.' && !isItsSign) break;
  }
  return length;
}

size_t lengthOfSymbol(std::string_view rest) {
  for (const std::string_view symbol :
       {"<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
        "||",  "^^",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"}) {
    if (rest.starts_with(symbol)) return symbol.size();
  }
  return std::string_view("+-*/%<>=!&|^~?:;,.()[]{}#").find(rest[0]) != std::string_view::npos;
}

// Code that was copied from a web page has no-break and zero-width spaces, and files that were
// joined have byte order marks.
size_t lengthOfSpace(std::string_view rest) {
  for (const std::string_view space :
       {" ", "\t", "\v", "\f", "\u00a0", "\u200b", "\u3000", "\ufeff"}) {
    if (rest.starts_with(space)) return space.size();
  }
  return 0;
}

Token tokenAt(std::string_view rest) {
  const auto token = [&](Token::Kind kind, size_t length) {
    return Token{kind, std::string(rest.substr(0, length))};
  };
  if (isLetter(rest[0])) return token(Token::Kind::Name, lengthOfName(rest));
  if (isDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isDigit(rest[1]))) {
    return token(Token::Kind::Number, lengthOfNumber(rest));
  }
  if (const size_t length = lengthOfSymbol(rest)) return token(Token::Kind::Symbol, length);
  size_t length = 1;
  while (length < std::min<size_t>(4, rest.size()) && (rest[length] & 0xc0) == 0x80) ++length;
  return token(Token::Kind::Stray, length);
}

struct JoinedText {
  std::string text;
  std::vector<int> lines;  // Of each byte.
};

JoinedText joinContinuedLines(std::string_view text) {
  JoinedText joined;
  int line = 1;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\\\n")) {
      ++at;
    } else {
      joined.text += text[at];
      joined.lines.push_back(line);
    }
    if (text[at] == '\n') ++line;
  }
  return joined;
}

}  // namespace

void failAtLine(int line, std::string_view problem) {
  throw Error(ErrorCode::InvalidShader, fmt::format("line {}: {}", line, problem));
}

std::string plainText(std::string_view source) {
  if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff")) {
    throw Error(ErrorCode::InvalidShader, "the file is in UTF-16; save it as UTF-8");
  }
  source = withoutByteOrderMark(source);
  std::string text;
  for (size_t at = 0; at < source.size(); ++at) {
    if (source.substr(at).starts_with("\r\n")) continue;
    text += source[at] == '\r' ? '\n' : source[at];
  }
  return text;
}

Tokens tokensOf(std::string_view text) {
  const JoinedText joined = joinContinuedLines(text);
  Tokens tokens;
  bool startsLine = true;
  bool followsSpace = false;
  for (size_t at = 0; at < joined.text.size();) {
    const std::string_view rest = std::string_view(joined.text).substr(at);
    size_t skipped = lengthOfSpace(rest);
    if (rest[0] == '\n') {
      startsLine = true;
      skipped = 1;
    } else if (rest.starts_with("//")) {
      skipped = std::min(rest.find('\n'), rest.size());
    } else if (rest.starts_with("/*")) {
      const size_t end = rest.find("*/", 2);
      if (end == std::string_view::npos) failAtLine(joined.lines[at], "this /* has no */");
      skipped = end + 2;
    }
    if (skipped > 0) {
      at += skipped;
      followsSpace = true;
      continue;
    }
    Token& token = tokens.emplace_back(tokenAt(rest));
    token.line = joined.lines[at];
    if (token.text.size() > kLongestToken) failAtLine(token.line, "a name or a number is too long");
    token.startsLine = std::exchange(startsLine, false);
    token.followsSpace = std::exchange(followsSpace, false);
    at += token.text.size();
  }
  return tokens;
}

}  // namespace offstage::renderer::glsl
