#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json/json_builder.hpp"
#include "server/rows/table.hpp"

namespace offstage::server {

// The file of --data: JSON Lines, a JSON array, or a table with a header. Its content tells which.
class RowFile {
 public:
  // One row's object of params. It may point into the file.
  struct Values {
    std::optional<protocol::JsonTree> tree;
    protocol::JsonBuilder builder;
    protocol::Json object;
  };

  // Throws for a mistake that no one row is to blame for. The references must outlive it.
  RowFile(std::string bytes, const protocol::Param& declared, const protocol::ParamValues& given,
          const RowOptions& options, const Limits& limits);
  RowFile(const RowFile&) = delete;
  RowFile& operator=(const RowFile&) = delete;

  size_t size() const;
  // As in "line 7".
  std::string placeOf(size_t index) const;
  // For a file's name: the line in JSON Lines, and otherwise the count of rows so far.
  size_t numberOf(size_t index) const { return lines_.empty() ? index + 1 : lines_[index].number; }

  void read(size_t index, Values& into) const;

 private:
  struct Line {
    size_t number = 0;  // From 1.
    std::string_view text;
  };

  void splitLines();

  const protocol::Param& declared_;
  const Limits limits_;
  const bool ignoresExtra_;
  const std::string text_;

  // At most one of these holds the rows.
  std::vector<Line> lines_;
  std::optional<protocol::JsonTree> array_;
  std::optional<RowTable> table_;
};

}  // namespace offstage::server
