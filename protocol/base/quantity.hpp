#pragma once

#include <optional>
#include <string_view>

#include "protocol/base/scanner.hpp"

namespace offstage {

// A number and what follows it, as in "50%" or "1fr".
struct Quantity {
  double number = 0;
  std::string_view unit;
};

inline std::optional<Quantity> parseQuantity(std::string_view text) {
  Scanner scanner(text);
  const std::optional<double> number = scanner.takeNumber();
  if (!number) return std::nullopt;
  return Quantity{*number, scanner.rest()};
}

}  // namespace offstage
