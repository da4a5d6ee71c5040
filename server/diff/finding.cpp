#include "server/diff/finding.hpp"

#include <fmt/core.h>

#include "server/base/log.hpp"

namespace offstage::server {

std::string terminalText(const Finding& finding, std::string_view margin) {
  std::string text = fmt::format("{}{}\n", margin, printable(finding.headline));
  for (const std::string& detail : finding.details) {
    text += fmt::format("{}  {}\n", margin, printable(detail));
  }
  return text;
}

}  // namespace offstage::server
