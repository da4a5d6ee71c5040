#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/model/output.hpp"
#include "protocol/templates/arguments.hpp"
#include "server/cli/batch/name_pattern.hpp"

namespace offstage::server {

struct DataRow {
  size_t line = 0;  // From 1.
  std::string_view text;
};

// The lines of a JSON Lines file that are not blank. Throws if it is in another encoding or layout.
std::vector<DataRow> splitRows(std::string_view text);

// Throws InvalidJson, with a column.
protocol::JsonTree parseRow(const DataRow& row, const Limits& limits);

// What `-o` means for rows: a folder, or a path with {{param}} or with %d for the line number.
class RowNames {
 public:
  // Throws BadRequest if `output` names an undeclared param, or the same file for every row.
  RowNames(const std::string& output, const std::string& document, const protocol::Param& declared);

  // The format that the extension sets.
  std::optional<protocol::ImageFormat> format() const { return format_; }

  // Whatever a value holds, it stays within one step of the path. Throws for an empty one.
  std::string pathFor(const DataRow& row, const protocol::Json& values,
                      protocol::ImageFormat format) const;

 private:
  std::string filledIn(std::string_view pattern, const protocol::Json& values) const;

  const protocol::Param& declared_;
  NamePattern pattern_;
  std::string stem_;  // Empty unless the output is a folder.
  std::optional<protocol::ImageFormat> format_;
};

}  // namespace offstage::server
