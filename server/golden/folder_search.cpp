#include "server/golden/folder_search.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include "protocol/base/error.hpp"

namespace offstage::server {

bool matchesGlob(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

bool isPassedOver(const std::string& name) {
  return name.starts_with('.') || name == "node_modules";
}

void failToSearch(const std::filesystem::path& path, const std::error_code& cause) {
  const bool absent = cause == std::errc::no_such_file_or_directory;
  throw Error(absent ? ErrorCode::NotFound : ErrorCode::BadRequest,
              fmt::format("cannot search {}: {}", quote(path.string()), cause.message()));
}

}  // namespace offstage::server
