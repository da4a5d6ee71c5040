#pragma once

#include <string_view>

#include "protocol/base/error.hpp"

namespace offstage::server {

// From best to worst, so that std::max sums up several.
enum class ExitStatus { Success = 0, Different = 1, BadInput = 2, MachineFault = 3 };

// Each prints one line on standard error. `file` is the input at fault, if there is one.
ExitStatus report(const Error& error, std::string_view file = {});
void report(const Warning& warning, std::string_view file);

}  // namespace offstage::server
