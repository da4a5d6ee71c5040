#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace offstage {

constexpr std::string_view kSpaces = " \t\r\n\f";

constexpr bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

inline std::string_view withoutOuterSpaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

inline std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
}

// Steps through small languages, such as CSS values, SVG path data and multipart headers.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  bool atEnd() const { return rest_.empty(); }
  void skip(size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }
  void skipSpaces() { skip(rest_.find_first_not_of(kSpaces)); }

  bool take(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    skip(expected.size());
    return true;
  }

  // Takes the text before the first of `stops`, or all that is left.
  std::string_view takeUntil(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    skip(taken.size());
    return taken;
  }

  // Also takes the spaces on either side.
  bool takeMark(std::string_view mark) {
    skipSpaces();
    const bool found = take(mark);
    skipSpaces();
    return found;
  }

  // A finite decimal number. from_chars alone would refuse "+1" and accept "nan".
  std::optional<double> takeNumber() {
    Scanner ahead = *this;
    const bool negative = ahead.take("-");
    if (!negative) ahead.take("+");
    const std::string_view digits = ahead.rest();
    if (digits.empty() || (digits[0] != '.' && !isDigit(digits[0]))) return {};
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{}) return {};
    skip(end - rest_.data());
    return negative ? -value : value;
  }

 private:
  std::string_view rest_;
};

}  // namespace offstage
