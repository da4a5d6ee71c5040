#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

inline Error damagedModel(std::string cause) { return {ErrorCode::InvalidAsset, std::move(cause)}; }

// Follows one of the file's indices. `list` is the name of `items` in the file.
template <typename Items>
const auto& itemAt(const Items& items, int index, std::string_view list) {
  if (index >= 0 && index < std::ssize(items)) return items[index];
  throw damagedModel(
      fmt::format("it refers to {}[{}], but that list has {} entries", list, index, items.size()));
}

}  // namespace offstage::renderer
