#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/model/output.hpp"
#include "protocol/templates/arguments.hpp"
#include "server/cli/batch/name_pattern.hpp"

namespace offstage::server {

// What `-o` means for rows: a folder, or a path with {{param}} or with %d for the row's number.
class RowNames {
 public:
  // Throws BadRequest if `output` names an undeclared param, or the same file for every row.
  RowNames(const std::string& output, const std::string& document, const protocol::Param& declared);

  // The format that the extension sets.
  std::optional<protocol::ImageFormat> format() const { return format_; }

  // Whatever a value holds, it stays within one step of the path. Throws for an empty one.
  std::string pathFor(size_t number, const protocol::Json& values,
                      protocol::ImageFormat format) const;

 private:
  std::string filledIn(std::string_view pattern, const protocol::Json& values) const;

  const protocol::Param& declared_;
  NamePattern pattern_;
  std::string stem_;  // Empty unless the output is a folder.
  std::optional<protocol::ImageFormat> format_;
};

}  // namespace offstage::server
