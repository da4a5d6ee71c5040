#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "protocol/base/error.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// The Error that `action` throws. If it throws none, the test fails.
inline Error errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("an Error was expected");
}

// "code: message" of the Error that `action` throws, or "accepted" if it throws none.
inline std::string failureOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return std::string(nameOf(error.code)) + ": " + messageOf(error);
  }
  return "accepted";
}

inline std::optional<Limit> limitReachedBy(const std::function<void()>& action) {
  return errorOf(action).limit;
}

}  // namespace offstage
