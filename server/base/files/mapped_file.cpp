#include "server/base/files/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <filesystem>

#include "server/base/files/file_descriptor.hpp"
#include "server/base/files/files.hpp"

namespace offstage::server {

MappedFile::MappedFile(const std::string& path, int64_t maxBytes) {
  // A pipe must be opened only once.
  if (std::error_code ignored;
      path != kStandardStream && std::filesystem::is_regular_file(path, ignored)) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (struct stat status{}; file.valid() && ::fstat(file.get(), &status) == 0) {
      checkFileSize(status.st_size, path, maxBytes);
      size_ = status.st_size;
      void* mapping = ::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
      if (mapping != MAP_FAILED) mapping_ = mapping;
    }
  }
  if (!mapping_) read_ = readFile(path, maxBytes);
}

MappedFile::~MappedFile() {
  if (mapping_) ::munmap(mapping_, size_);
}

}  // namespace offstage::server
