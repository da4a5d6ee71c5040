#pragma once

#include "protocol/fields/kind.hpp"

namespace offstage::protocol {

extern const Kind kSheetJob;

}  // namespace offstage::protocol
