#include "server/base/log.hpp"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <cstdio>

#include "server/base/wording.hpp"

namespace offstage::server {
namespace {

std::string findingLine(std::string_view file, std::string_view severity, std::string_view code,
                        std::string_view pointer, std::string_view detail) {
  return fmt::format("{}{}{} {}{}{}: {}", file, file.empty() ? "" : ": ", severity, code,
                     pointer.empty() ? "" : " at ", pointer, detail);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string line;
  for (size_t end = 0; end < text.size();) {
    const size_t start = end;
    UChar32 character = 0;
    U8_NEXT(text, end, text.size(), character);
    const std::string_view bytes = text.substr(start, end - start);
    const bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
    if (control || U_IS_UNICODE_NONCHAR(character)) {
      for (const unsigned char byte : bytes) line += fmt::format("\\x{:02x}", byte);
    } else {
      line += bytes;
    }
  }
  return line;
}

std::string toLine(const Error& error, std::string_view file) {
  return findingLine(file, "error", nameOf(error.code), error.pointer, detailOf(error));
}

std::string toLine(const Warning& warning, std::string_view file) {
  return findingLine(file, "warning", nameOf(warning.code), warning.pointer, warning.detail);
}

void logLine(std::string_view message) {
  std::fputs(fmt::format("offstage: {}\n", printable(message)).c_str(), stderr);
}

}  // namespace offstage::server
