#include "server/jobs/log.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstdio>
#include <string>

namespace offstage {

void logLine(std::string_view message) {
  std::string line = "offstage: ";
  for (const char character : message) {
    if (std::iscntrl(static_cast<unsigned char>(character))) {
      line += fmt::format("\\x{:02x}", static_cast<int>(character));
    } else {
      line += character;
    }
  }
  line += '\n';
  std::fputs(line.c_str(), stderr);
}

}  // namespace offstage
