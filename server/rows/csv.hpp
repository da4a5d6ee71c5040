#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/scanner.hpp"

namespace offstage::server {

struct CsvCell {
  std::string text;  // Its line breaks are \n.
  bool wasQuoted = false;
};

struct CsvRecord {
  size_t line = 0;  // Where it starts, from 1.
  std::vector<CsvCell> cells;
};

// Reads RFC 4180, with any delimiter and any kind of line break.
class CsvReader {
 public:
  // With no delimiter, a line is one cell.
  CsvReader(std::string_view text, std::optional<char> delimiter);

  // The next record that has a cell that is not blank. Throws BadRequest for a stray quote.
  std::optional<CsvRecord> next();

 private:
  CsvCell takeCell();
  std::optional<std::string> takeQuoted();

  Scanner rest_;
  std::string ends_ = "\r\n";  // What ends a cell.
  size_t line_ = 1;
};

}  // namespace offstage::server
