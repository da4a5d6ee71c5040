#pragma once

#include <fmt/core.h>
#include <unicode/utypes.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

inline void checkIcu(UErrorCode status) {
  if (U_FAILURE(status) != 0) {
    throw Error(ErrorCode::Internal, fmt::format("ICU failed: {}", u_errorName(status)));
  }
}

}  // namespace offstage::renderer
