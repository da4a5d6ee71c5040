#include "renderer/tilemap/file/attributes.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::renderer {
namespace {

std::string_view valueIn(pugi::xml_node node, const char* name) {
  return withoutOuterSpaces(node.attribute(name).value());
}

[[noreturn]] void refuseValue(pugi::xml_node node, const char* name, std::string_view allowed) {
  refuseMap(fmt::format("the {}'s {} is {}; it must be {}", node.name(), quote(name),
                        quote(valueIn(node, name)), allowed));
}

}  // namespace

void refuseMap(std::string detail) { throw Error(ErrorCode::InvalidAsset, std::move(detail)); }

std::optional<double> numberIn(pugi::xml_node node, const char* name, double min, double max) {
  Scanner scanner(valueIn(node, name));
  if (scanner.atEnd()) return std::nullopt;
  const std::optional<double> number = scanner.takeNumber();
  if (!number || !scanner.atEnd() || *number < min || *number > max) {
    refuseValue(node, name, fmt::format("a number from {:.0f} to {:.0f}", min, max));
  }
  return number;
}

std::optional<int> integerIn(pugi::xml_node node, const char* name, int min, int max) {
  const std::optional<double> number = numberIn(node, name, min, max);
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

int requireInteger(pugi::xml_node node, const char* name, int min, int max) {
  const std::optional<int> integer = integerIn(node, name, min, max);
  if (!integer) refuseMap(fmt::format("the {} has no {}", node.name(), quote(name)));
  return *integer;
}

std::optional<uint32_t> gidIn(pugi::xml_node node, const char* name) {
  const std::optional<double> number = numberIn(node, name, 0, UINT32_MAX);
  return number ? std::optional(static_cast<uint32_t>(*number)) : std::nullopt;
}

std::optional<bool> flagIn(pugi::xml_node node, const char* name) {
  if (valueIn(node, name).empty()) return std::nullopt;
  return choiceIn(node, name, {"0", "1", "false", "true"}) % 2 == 1;
}

// Tiled writes the alpha first, where CSS has it last.
std::optional<Color> colorIn(pugi::xml_node node, const char* name) {
  std::string digits(valueIn(node, name));
  if (digits.empty()) return std::nullopt;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
  const std::optional<Color> color = parseColor("#" + digits);
  if (!color) refuseValue(node, name, "#RRGGBB or #AARRGGBB");
  return color;
}

size_t choiceIn(pugi::xml_node node, const char* name,
                std::initializer_list<std::string_view> choices) {
  const std::string value = toLowerAscii(valueIn(node, name));
  if (value.empty()) return 0;
  const auto* found = std::ranges::find(choices, value);
  if (found == choices.end()) refuseValue(node, name, "one of " + listNames(choices));
  return found - choices.begin();
}

}  // namespace offstage::renderer
