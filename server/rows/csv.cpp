#include "server/rows/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

bool takeLineBreak(Scanner& text) {
  return text.take("\r\n") || text.take("\n") || text.take("\r");
}

void skipBlanks(Scanner& text) { text.skip(text.rest().find_first_not_of(' ')); }

}  // namespace

CsvReader::CsvReader(std::string_view text, std::optional<char> delimiter) : rest_(text) {
  if (delimiter) ends_ += *delimiter;
}

std::optional<CsvRecord> CsvReader::next() {
  while (!rest_.atEnd()) {
    CsvRecord record{line_, {takeCell()}};
    while (!rest_.atEnd() && !takeLineBreak(rest_)) {
      rest_.skip(1);
      record.cells.push_back(takeCell());
    }
    ++line_;
    const auto isBlank = [](const CsvCell& cell) { return withoutOuterSpaces(cell.text).empty(); };
    if (!std::ranges::all_of(record.cells, isBlank)) return record;
  }
  return std::nullopt;
}

CsvCell CsvReader::takeCell() {
  const Scanner start = rest_;
  skipBlanks(rest_);
  if (rest_.take("\"")) {
    if (std::optional<std::string> text = takeQuoted()) {
      line_ += std::ranges::count(*text, '\n');
      return {std::move(*text), true};
    }
    // Sheets quotes nothing in a TSV file, so there a quote may be only a quote.
    if (!ends_.ends_with('\t')) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("Line {} has a cell that starts with a quote and does not end with "
                              "one; inside quotes, write a quote as two",
                              line_));
    }
  }
  rest_ = start;
  return {std::string(rest_.takeUntil(ends_))};
}

// Absent unless the closing quote ends the cell.
std::optional<std::string> CsvReader::takeQuoted() {
  std::string text;
  for (;;) {
    text += rest_.takeUntil("\"\r\n");
    if (rest_.take("\"\"")) {
      text += '"';
    } else if (takeLineBreak(rest_)) {
      text += '\n';
    } else {
      break;
    }
  }
  if (!rest_.take("\"")) return std::nullopt;
  skipBlanks(rest_);
  if (!rest_.takeUntil(ends_).empty()) return std::nullopt;
  return text;
}

}  // namespace offstage::server
