#pragma once

#include <functional>
#include <stdexcept>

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

}  // namespace offstage
