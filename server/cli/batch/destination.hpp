#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/model/output.hpp"
#include "server/cli/batch/name_pattern.hpp"

namespace offstage::server {

// What a document's pictures are named after, in a folder.
std::string stemOf(const std::string& document);

// What `-o` means for a list of documents: one file, numbered files, or a folder.
class Destination {
 public:
  // Throws BadRequest for an unknown extension, or if two documents would write one file.
  Destination(std::string output, const std::vector<std::string>& documents);

  // The format that a file's extension sets.
  std::optional<protocol::ImageFormat> format() const { return format_; }

  bool isFolder() const { return folder_; }
  bool separatesFrames() const { return folder_ || pattern_.hasNumber(); }

  // `frame` is absent for a document without `frames`, and when frames are not separate.
  std::string pathFor(const std::string& document, protocol::ImageFormat format,
                      std::optional<size_t> frame = std::nullopt) const;

  // Only for a folder.
  std::string pathOfWidth(const std::string& document, protocol::ImageFormat format,
                          int width) const;

 private:
  std::string output_;
  NamePattern pattern_;
  bool folder_ = false;
  std::optional<protocol::ImageFormat> format_;
};

}  // namespace offstage::server
