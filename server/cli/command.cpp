#include "server/cli/command.hpp"

#include <fmt/core.h>

#include "server/jobs/log.hpp"

namespace offstage {
namespace {

std::string findingLine(std::string_view file, std::string_view severity, std::string_view code,
                        std::string_view pointer, std::string_view detail) {
  return fmt::format("{}{}{} {}{}{}: {}", file, file.empty() ? "" : ": ", severity, code,
                     pointer.empty() ? "" : " at ", pointer, detail);
}

}  // namespace

ExitStatus report(const Error& error, std::string_view file) {
  logLine(findingLine(file, "error", nameOf(error.code), error.pointer, error.detail));
  return httpStatusOf(error.code) < 500 ? ExitStatus::BadInput : ExitStatus::MachineFault;
}

void report(const Warning& warning, std::string_view file) { logLine(describe(warning, file)); }

std::string describe(const Warning& warning, std::string_view file) {
  return findingLine(file, "warning", nameOf(warning.code), warning.pointer, warning.detail);
}

}  // namespace offstage
