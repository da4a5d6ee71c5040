#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace offstage::renderer::svg {

struct Longhand {
  std::string_view name;
  std::string value;
};

// `name` is in lower case.
bool isShorthand(std::string_view name);

// Empty if the value is invalid.
std::vector<Longhand> expandShorthand(std::string_view name, std::string_view value);

}  // namespace offstage::renderer::svg
