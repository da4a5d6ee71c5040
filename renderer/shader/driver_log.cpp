#include "renderer/shader/driver_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

std::string_view trimmedLine(std::string_view text) {
  text = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<std::string_view> lineOf(std::string_view text, int number) {
  for (; number > 1; --number) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return std::nullopt;
    text.remove_prefix(end + 1);
  }
  return trimmedLine(text);
}

}  // namespace

// Mesa writes "0:LINE(COLUMN): error: WHAT", and NVIDIA "0(LINE) : error C1234: WHAT".
std::string firstErrorIn(std::string_view log, const ShaderCode& code) {
  constexpr size_t kLongestProblem = 300;
  const size_t error = log.find("error");
  if (error == std::string_view::npos) return {};
  const std::string_view entry = trimmedLine(log.substr(log.rfind('\n', error) + 1));
  const size_t colon = entry.find(": ", entry.find("error"));
  const std::string_view problem =
      entry.substr(colon == std::string_view::npos ? 0 : colon + 2, kLongestProblem);
  int line = 0;
  if (entry.starts_with("0:") || entry.starts_with("0(")) {
    std::from_chars(entry.data() + 2, entry.data() + entry.size(), line);
  }
  if (line < 1) return std::string(problem);
  const std::optional<std::string_view> text = lineOf(code.source, line);
  if (text) return fmt::format("line {}: {}, in {}", line, problem, quote(*text));
  if (problem.find("mainImage") == std::string_view::npos) {
    return fmt::format("at the end of the code: {}", problem);
  }
  return fmt::format("mainImage must be declared as {}", kMainImageSignature);
}

}  // namespace offstage::renderer
