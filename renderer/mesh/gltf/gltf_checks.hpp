#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

inline Error damagedModel(std::string cause) { return {ErrorCode::InvalidAsset, std::move(cause)}; }

// Runs `step`, and returns the detail of the InvalidAsset that it throws, if any.
template <typename Step>
std::optional<std::string> damageIn(const Step& step) {
  try {
    step();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code != ErrorCode::InvalidAsset) throw;
    return error.detail;
  }
}

// Follows one of the file's indices. `list` is the name of `items` in the file.
template <typename Items>
const auto& itemAt(const Items& items, int index, std::string_view list) {
  if (index >= 0 && index < std::ssize(items)) return items[index];
  throw damagedModel(
      fmt::format("it refers to {}[{}], but that list has {} entries", list, index, items.size()));
}

}  // namespace offstage::renderer
