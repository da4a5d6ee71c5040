#pragma once

#include <span>
#include <string>
#include <string_view>

// What the errors of several kinds of file say.
namespace offstage::renderer {

// The line that has the byte at `offset`, counted from 1.
size_t lineNumberAt(std::string_view text, size_t offset);

// Quotes the first few, and counts the rest: "a", "b" and 3 more.
std::string quoteSome(std::span<const std::string_view> names, size_t most);

}  // namespace offstage::renderer
