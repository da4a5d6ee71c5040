#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace offstage::server {

// A file's bytes, of which only those that are looked at are read from the disk. What cannot be
// mapped, such as standard input, is read whole. It throws as readFile() does.
class MappedFile {
 public:
  MappedFile(const std::string& path, int64_t maxBytes);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const {
    return mapping_ ? std::string_view(static_cast<const char*>(mapping_), size_) : read_;
  }

 private:
  void* mapping_ = nullptr;
  size_t size_ = 0;
  std::string read_;
};

}  // namespace offstage::server
