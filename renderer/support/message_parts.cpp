#include "renderer/support/message_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

size_t lineNumberAt(std::string_view text, size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string quoteSome(std::span<const std::string_view> names, size_t most) {
  std::string list;
  for (const std::string_view name : names.first(std::min(names.size(), most))) {
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  if (names.size() > most) list += fmt::format(" and {} more", names.size() - most);
  return list;
}

}  // namespace offstage::renderer
