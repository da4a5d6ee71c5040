#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace offstage::server {

// What a comparison or a test found: one line, and the lines that go under it.
struct Finding {
  std::string headline;
  std::vector<std::string> details;
};

// Each line starts with `margin`.
std::string terminalText(const Finding& finding, std::string_view margin = {});

}  // namespace offstage::server
