#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>

#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/command.hpp"
#include "server/cli/paths.hpp"
#include "server/cli/suite/report_files.hpp"
#include "server/golden/merge/read_report.hpp"
#include "server/golden/merge/report_merger.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {
namespace {

struct ReportFlags {
  std::vector<std::string> sources;
  ReportFiles reports;
};

std::string reportFileOf(const std::filesystem::path& source) {
  std::error_code ignored;
  return std::filesystem::is_directory(source, ignored) ? source / "report.json" : source;
}

// The likeliest mistake is to name the folder above those of the shards.
void refuseFolderOfReports(const std::filesystem::path& source) {
  std::error_code ignored;
  if (std::filesystem::exists(reportFileOf(source), ignored)) return;
  for (const auto& entry : std::filesystem::directory_iterator(source, ignored)) {
    if (!std::filesystem::exists(entry.path() / "report.json", ignored)) continue;
    throw Error(ErrorCode::NotFound,
                fmt::format("{} has no report.json, but its folders do; name each, as in {}",
                            quote(source.string()), printable((source / "*").string())));
  }
}

// Only the page beside a report.json has the pictures. One that is from another run is not used.
SuiteOutcome readWithPictures(const std::filesystem::path& file) {
  SuiteOutcome report = readReport(readFile(file, INT32_MAX));
  const std::filesystem::path page = file.parent_path() / "index.html";
  if (std::error_code ignored; !std::filesystem::exists(page, ignored)) return report;
  try {
    SuiteOutcome pictured = readReport(reportInPage(readFile(page, INT32_MAX)));
    if (jsonReport(pictured) == jsonReport(report)) return pictured;
  } catch (const Error& error) {
    if (error.code != ErrorCode::InvalidValue) throw;
  }
  logLine(page.string() + " is not the page of this report, so the report has no pictures");
  return report;
}

ExitStatus runReport(const ReportFlags& flags) {
  flags.reports.refuseClashes([&](const std::string& path) {
    return path != kStandardStream &&
           std::ranges::any_of(flags.sources, [&](const std::string& source) {
             return namesSameFile(reportFileOf(source), path);
           });
  });
  ReportMerger merger;
  for (const std::string& source : flags.sources) {
    refuseFolderOfReports(source);
    const std::string file = reportFileOf(source);
    try {
      merger.add(source, readWithPictures(file));
    } catch (const Error& error) {
      return report(error, shownName(file));
    }
  }
  const SuiteOutcome merged = merger.finish();
  for (const TestOutcome& test : merged.tests) flags.reports.print(terminalText(test));
  flags.reports.print(terminalSummary(merged));
  flags.reports.write(merged);
  return merged.succeeded() && !merged.tests.empty() ? ExitStatus::Success : ExitStatus::Different;
}

}  // namespace

Command defineReport(CLI::App& app) {
  app.description("Merge the reports of several runs of test, such as its shards");
  app.footer(
      "The exit status is 1 if a test failed, or if a shard is missing, repeated or from\n"
      "another run.\n\n"
      "Example:\n"
      "  offstage report shards/* -o report --markdown summary.md");
  const auto flags = std::make_shared<ReportFlags>();
  app.add_option("DIR", flags->sources, "Folders that test --report wrote, or files from --json")
      ->type_name("PATH")
      ->required();
  flags->reports.addTo(app, "-o,--output");
  return [flags] { return runReport(*flags); };
}

}  // namespace offstage::server
