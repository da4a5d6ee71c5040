#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "protocol/templates/param.hpp"
#include "server/rows/csv.hpp"

namespace offstage::server {

struct TableHeader {
  size_t namedParams() const;

  std::optional<char> delimiter;  // Absent if there is one column.
  CsvRecord record;
  std::vector<const protocol::Param*> params;  // Of each column. Null if it names none.
  CsvReader rest;                              // What follows it.
};

// The first record, after any titles, by the delimiter with which it names the most params. Absent
// if there is no record.
std::optional<TableHeader> findTableHeader(std::string_view text, const protocol::Param& declared);

}  // namespace offstage::server
