#include "protocol/templates/placeholders.hpp"

#include <fmt/core.h>

#include <utility>

#include "protocol/base/error.hpp"

namespace offstage::protocol {

TextPiece takePiece(std::string_view& text) {
  size_t open = text.find("{{");
  if (open == std::string_view::npos) return {std::exchange(text, {})};
  if (text.substr(open).starts_with("{{{{")) {
    const std::string_view literal = text.substr(0, open + 2);
    text.remove_prefix(open + 4);
    return {literal};
  }
  if (text.substr(open).starts_with("{{{")) ++open;  // A brace, then a placeholder.
  const size_t close = text.find("}}", open);
  if (close == std::string_view::npos) {
    throw Error(ErrorCode::InvalidValue,
                quote(text.substr(open)) + " has no closing }}; write a literal {{ as {{{{");
  }
  std::string_view name = text.substr(open + 2, close - open - 2);
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ')) name.remove_suffix(1);
  const std::string_view literal = text.substr(0, open);
  text.remove_prefix(close + 2);
  return {literal, name};
}

std::string toPlainText(const Json& scalar) {
  if (scalar.kind() == Json::Kind::String) return std::string(scalar.string());
  if (scalar.kind() == Json::Kind::Number) return fmt::format("{}", scalar.number());
  return scalar.boolean() ? "true" : "false";
}

}  // namespace offstage::protocol
