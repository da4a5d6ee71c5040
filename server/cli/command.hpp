#pragma once

#include <functional>
#include <string_view>

#include "protocol/base/error.hpp"

namespace CLI {
class App;
}  // namespace CLI

namespace offstage::server {

// In rising order of gravity.
enum class ExitStatus { Success = 0, Different = 1, BadInput = 2, MachineFault = 3 };

using Command = std::function<ExitStatus()>;

// Each declares a command's flags, and returns what to run once they are parsed.
Command defineServe(CLI::App& app);
Command defineRender(CLI::App& app);
Command defineDiff(CLI::App& app);
Command defineTest(CLI::App& app);
Command definePack(CLI::App& app);
Command defineSheet(CLI::App& app);
Command defineSign(CLI::App& app);
Command defineInfo(CLI::App& app);
Command defineWorker(CLI::App& app);

// Each prints one line on standard error. `file` is the input at fault, if there is one.
ExitStatus report(const Error& error, std::string_view file = {});
void report(const Warning& warning, std::string_view file);

}  // namespace offstage::server
