#include "tests/end_to_end/harness/unzip.hpp"

#include <zip.h>

#include <stdexcept>

namespace offstage {

std::map<std::string, std::string> unzipped(const std::string& bytes) {
  zip_t* zip = zip_open_from_source(
      zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), ZIP_CHECKCONS, nullptr);
  if (zip == nullptr) throw std::runtime_error("not a zip: " + bytes.substr(0, 300));
  std::map<std::string, std::string> files;
  zip_stat_t entry{};
  for (int i = 0; zip_stat_index(zip, i, 0, &entry) == 0; ++i) {
    std::string& content = files[entry.name] = std::string(entry.size, '\0');
    zip_file_t* file = zip_fopen_index(zip, i, 0);
    zip_fread(file, content.data(), content.size());
    zip_fclose(file);
  }
  zip_discard(zip);
  return files;
}

}  // namespace offstage
