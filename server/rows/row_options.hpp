#pragma once

#include <optional>

namespace offstage::server {

struct RowOptions {
  bool ignoresExtra = false;        // Skips columns and keys that are no param.
  std::optional<char> decimalMark;  // Of a table's numbers. Absent to go by the table.
};

}  // namespace offstage::server
