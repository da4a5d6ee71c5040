#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "server/workers/pool/pool_settings.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace offstage::server {

// Stricter than CLI11, which reads 010 as 8 and lets "nan" into any range.
template <typename Number>
Number parseInRange(const std::string& flag, const std::string& text, Number smallest,
                    Number largest,
                    std::string_view kind = std::is_integral_v<Number> ? "a whole number"
                                                                       : "a number");

// Each shows the present value as the default.
CLI::Option* addCount(CLI::App& app, const std::string& flag, int64_t& value, int64_t smallest,
                      int64_t largest, const std::string& meaning);
CLI::Option* addSeconds(CLI::App& app, const std::string& flag, Seconds& value,
                        const std::string& meaning);

}  // namespace offstage::server
