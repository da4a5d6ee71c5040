#include "server/cli/paths.hpp"

#include <unistd.h>

#include <filesystem>

#include "protocol/base/error.hpp"
#include "server/base/files/files.hpp"

namespace offstage::server {

std::string shownName(const std::string& path) {
  return path == kStandardStream ? "standard input" : path;
}

bool namesSameFile(const std::string& first, const std::string& second) {
  std::error_code ignored;
  return std::filesystem::path(first).lexically_normal() ==
             std::filesystem::path(second).lexically_normal() ||
         std::filesystem::equivalent(first, second, ignored);
}

void refuseImageOnTerminal(const std::string& output) {
  if (output != kStandardStream || !::isatty(STDOUT_FILENO)) return;
  throw Error(ErrorCode::BadRequest, "-o - would write an image to the terminal; redirect it");
}

}  // namespace offstage::server
