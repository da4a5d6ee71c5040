#include "server/rows/cell_values.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <string>

#include "protocol/base/scanner.hpp"

namespace offstage::server {
namespace {

constexpr std::array<std::string_view, 6> kCellSpaces{" ",      "\t",     "\n",
                                                      "\u00A0", "\u202F", "\uFEFF"};

std::string_view takeDigits(Scanner& text) {
  const std::string_view digits =
      text.rest().substr(0, text.rest().find_first_not_of("0123456789"));
  text.skip(digits.size());
  return digits;
}

bool takeGroupMark(Scanner& text, char decimalMark) {
  return text.take(decimalMark == '.' ? "," : ".") || text.take(" ") || text.take("\u00A0") ||
         text.take("\u202F") || text.take("'") || text.take("\u2019");
}

// The digits before the decimal mark. Absent unless groups are of three, or of two before the last,
// as in India.
std::optional<std::string> takeWholePart(Scanner& text, char decimalMark) {
  std::string digits(takeDigits(text));
  const bool mayBeGrouped = !digits.empty() && digits.size() <= 3 && digits.front() != '0';
  size_t groupSize = 3;
  while (takeGroupMark(text, decimalMark)) {
    const std::string_view group = takeDigits(text);
    groupSize = group.size();
    if (!mayBeGrouped || groupSize < 2 || groupSize > 3) return std::nullopt;
    digits += group;
  }
  return groupSize == 3 ? std::optional(digits) : std::nullopt;
}

}  // namespace

std::string_view trimmedCell(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : kCellSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::optional<double> numberInCell(std::string_view text, char decimalMark) {
  Scanner written(trimmedCell(text));
  std::string plain = written.take("-") || written.take("\u2212") ? "-" : "";
  if (plain.empty()) written.take("+");
  const std::optional<std::string> whole = takeWholePart(written, decimalMark);
  if (!whole) return std::nullopt;
  plain += *whole;
  if (written.take({&decimalMark, 1})) plain += '.';
  plain += written.rest();

  Scanner scanner(plain);
  const std::optional<double> number = scanner.takeNumber();
  return scanner.atEnd() ? number : std::nullopt;
}

std::optional<bool> booleanInCell(std::string_view text) {
  // Excel saves them in its own language.
  constexpr std::array kTrue{"true",      "1",          "yes",  "wahr", "vrai",
                             "verdadero", "verdadeiro", "vero", "waar"};
  constexpr std::array kFalse{"false", "0", "no", "falsch", "faux", "falso", "onwaar"};
  const auto isWritten = [&](const char* word) { return boost::iequals(trimmedCell(text), word); };
  if (std::ranges::any_of(kTrue, isWritten)) return true;
  if (std::ranges::any_of(kFalse, isWritten)) return false;
  return std::nullopt;
}

}  // namespace offstage::server
