#pragma once

#include <functional>

#include "server/cli/terminal/report.hpp"

namespace CLI {
class App;
}  // namespace CLI

namespace offstage::server {

using Command = std::function<ExitStatus()>;

// Each declares a command's flags, and returns what to run once they are parsed.
Command defineServe(CLI::App& app);
Command defineRender(CLI::App& app);
Command defineInspect(CLI::App& app);
Command defineDiff(CLI::App& app);
Command defineTest(CLI::App& app);
Command defineReport(CLI::App& app);
Command definePack(CLI::App& app);
Command defineSheet(CLI::App& app);
Command defineCheck(CLI::App& app);
Command defineCopyStore(CLI::App& app);
Command defineSign(CLI::App& app);
Command defineInfo(CLI::App& app);
Command defineWorker(CLI::App& app);

}  // namespace offstage::server
