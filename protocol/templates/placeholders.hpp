#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/json/json.hpp"

namespace offstage::protocol {

// Literal text, and the placeholder that follows it.
struct TextPiece {
  std::string_view literal;
  std::optional<std::string_view> name;
};

// Removes the next piece from `text`. Throws InvalidValue, with no pointer, for an unclosed "{{".
TextPiece takePiece(std::string_view& text);

// A string, a number or a boolean as it reads within a text.
std::string toPlainText(const Json& scalar);

}  // namespace offstage::protocol
