#pragma once

#include <fstream>
#include <sstream>
#include <string>

namespace offstage {

// Empty if there is no such file.
inline std::string sourceFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(OFFSTAGE_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

}  // namespace offstage
