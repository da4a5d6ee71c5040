#include "server/cli/number_flags.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "protocol/base/error.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {

template <typename Number>
Number parseInRange(const std::string& flag, const std::string& text, Number smallest,
                    Number largest, std::string_view kind) {
  if (const auto number = parseNumber(text, smallest, largest)) return *number;
  throw CLI::ValidationError(fmt::format("{} is {}; it takes {} from {} to {}", flag, quote(text),
                                         kind, smallest, largest));
}

template int parseInRange(const std::string&, const std::string&, int, int, std::string_view);
template double parseInRange(const std::string&, const std::string&, double, double,
                             std::string_view);

CLI::Option* addCount(CLI::App& app, const std::string& flag, int64_t& value, int64_t smallest,
                      int64_t largest, const std::string& meaning) {
  const auto read = [=, &value](const std::string& text) {
    value = parseInRange(flag, text, smallest, largest);
  };
  return app.add_option_function<std::string>(flag, read, meaning)
      ->type_name("N")
      ->default_str(std::to_string(value));
}

CLI::Option* addSeconds(CLI::App& app, const std::string& flag, Seconds& value,
                        const std::string& meaning) {
  const auto read = [=, &value](const std::string& text) {
    value = Seconds(parseInRange(flag, text, 0.001, 86'400.0, "seconds"));
  };
  return app.add_option_function<std::string>(flag, read, meaning)
      ->type_name("SECONDS")
      ->default_str(fmt::format("{}", value.count()));
}

}  // namespace offstage::server
