#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>

#include "protocol/base/color.hpp"
#include "protocol/base/limits.hpp"

// Reads the attributes of an element in one of Tiled's files.
namespace offstage::renderer {

[[noreturn]] void refuseMap(std::string detail);

// Each gives nothing for an attribute that is absent or empty, and refuses one that is wrong.
std::optional<double> numberIn(pugi::xml_node node, const char* name, double min = -kLargestNumber,
                               double max = kLargestNumber);
std::optional<int> integerIn(pugi::xml_node node, const char* name, int min, int max);
std::optional<uint32_t> gidIn(pugi::xml_node node, const char* name);
std::optional<bool> flagIn(pugi::xml_node node, const char* name);
std::optional<Color> colorIn(pugi::xml_node node, const char* name);
// The index of its value in `choices`, or 0 if it has none.
size_t choiceIn(pugi::xml_node node, const char* name,
                std::initializer_list<std::string_view> choices);

// The same, but it must be there.
int requireInteger(pugi::xml_node node, const char* name, int min, int max);

}  // namespace offstage::renderer
