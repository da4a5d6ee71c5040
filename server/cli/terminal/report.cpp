#include "server/cli/terminal/report.hpp"

#include "server/base/log.hpp"

namespace offstage::server {

ExitStatus report(const Error& error, std::string_view file) {
  logLine(toLine(error, file));
  return httpStatusOf(error.code) < 500 ? ExitStatus::BadInput : ExitStatus::MachineFault;
}

void report(const Warning& warning, std::string_view file) { logLine(toLine(warning, file)); }

}  // namespace offstage::server
