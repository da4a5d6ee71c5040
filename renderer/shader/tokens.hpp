#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace offstage::renderer::glsl {

struct Token {
  enum class Kind { Name, Number, Symbol, Stray, EndOfMacro };

  bool operator==(std::string_view other) const { return text == other; }
  bool isName() const { return kind == Kind::Name; }

  Kind kind = Kind::Symbol;
  std::string text;
  int line = 0;  // In the user's own text, from 1.
  bool startsLine = false;
  bool followsSpace = false;
  bool expands = true;  // A macro's name inside that macro never does.
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

// Without a byte order mark, and with \n at the end of each line.
std::string plainText(std::string_view source);

// Leaves out spaces and comments, and joins a line that ends in \ to the next.
Tokens tokensOf(std::string_view text);

// Throws InvalidShader.
[[noreturn]] void failAtLine(int line, std::string_view problem);

}  // namespace offstage::renderer::glsl
