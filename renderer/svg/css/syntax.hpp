#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/scanner.hpp"

// How CSS is cut into pieces. Nothing is cut inside brackets, quotes or an escape.
namespace offstage::renderer::svg {

// Of brackets, rules and variables. What lies deeper is invalid.
constexpr int kDeepestCss = 32;

std::string withoutComments(std::string_view css);

// Where the first of `marks` is, or the size of the text.
size_t findOutside(std::string_view text, std::string_view marks);

// Takes the text before the first of `marks`, or all that is left.
std::string_view takeUntilOutside(Scanner& scanner, std::string_view marks);

// The pieces have no outer spaces. Empty ones are kept.
std::vector<std::string_view> splitAt(std::string_view text, char mark);
std::vector<std::string_view> wordsOf(std::string_view text);

// `lower` is in lower case.
bool isKeyword(std::string_view text, std::string_view lower);
// `keywords` are in lower case, with a space between each two.
bool isAmong(std::string_view text, std::string_view keywords);

// Takes a name, with its escapes replaced. Empty if there is none.
std::string takeName(Scanner& scanner);
// Without any quotes, and with its escapes replaced.
std::string unquoted(std::string_view text);

// A text of the form name(arguments).
struct Call {
  std::string name;  // In lower case.
  std::string_view arguments;
};

std::optional<Call> takeCall(Scanner& scanner);
// Absent if anything follows it.
std::optional<Call> asCall(std::string_view text);
// What is in url(...).
std::optional<std::string> asUrl(std::string_view text);

}  // namespace offstage::renderer::svg
