#include "protocol/base/parent_steps.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "protocol/base/spelling.hpp"

namespace offstage {
namespace {

// Overlong UTF-8, full-width forms, and the escapes of IIS.
constexpr std::array<std::pair<std::string_view, char>, 13> kPathLookAlikes{{
    {"\\", '/'},
    {"\xC0\xAE", '.'},
    {"\xC0\xAF", '/'},
    {"\xC1\x9C", '/'},
    {"\xE0\x80\xAE", '.'},
    {"\xE0\x80\xAF", '/'},
    {"\xEF\xBC\x8E", '.'},
    {"\xEF\xBC\x8F", '/'},
    {"\xEF\xBC\xBC", '/'},
    {"%u002e", '.'},
    {"%u002f", '/'},
    {"%u005c", '/'},
    {"%u0025", '%'},
}};

bool decodeEndOfPath(std::string& text) {
  for (const auto& [written, letter] : kPathLookAlikes) {
    if (!text.ends_with(written)) continue;
    text.replace(text.size() - written.size(), written.size(), 1, letter);
    return true;
  }
  if (text.size() < 3 || text[text.size() - 3] != '%') return false;
  const char* end = text.data() + text.size();
  unsigned char byte = 0;
  if (std::from_chars(end - 2, end, byte, 16).ptr != end) return false;
  text.replace(text.size() - 3, 3, 1, static_cast<char>(byte));
  return true;
}

// As if decoded again and again until nothing changes, in one pass.
std::string fullyDecodedPath(std::string_view path) {
  std::string text;
  for (const char letter : toLowerAscii(path)) {
    text += letter;
    while (decodeEndOfPath(text)) continue;
  }
  return text;
}

bool isParentStep(std::string_view segment) {
  std::string name(segment.substr(0, segment.find_first_of(std::string_view(";?#\0", 4))));
  std::erase_if(name, [](unsigned char letter) { return letter <= ' '; });
  return name == "..";
}

}  // namespace

size_t countParentSteps(std::string_view path) {
  const std::string decoded = fullyDecodedPath(path);
  size_t count = 0;
  for (size_t start = 0; start < decoded.size();) {
    const size_t end = std::min(decoded.find('/', start), decoded.size());
    if (isParentStep(std::string_view(decoded).substr(start, end - start))) ++count;
    start = end + 1;
  }
  return count;
}

}  // namespace offstage
