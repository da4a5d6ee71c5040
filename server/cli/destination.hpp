#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/output.hpp"

namespace offstage {

// What `-o` means for a list of documents: one file, or a folder with a file for each.
class Destination {
 public:
  // Throws BadRequest for an unknown extension, or if two documents would write one file.
  Destination(std::string output, const std::vector<std::string>& documents);

  // The format that a file's extension sets.
  std::optional<ImageFormat> format() const { return format_; }

  std::string pathFor(const std::string& document, ImageFormat format) const;

 private:
  std::string output_;
  bool folder_ = false;
  std::optional<ImageFormat> format_;
};

}  // namespace offstage
