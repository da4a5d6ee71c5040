#include "server/cli/suite/report_files.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/cli/paths.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {

void ReportFiles::addTo(CLI::App& app, const std::string& folderFlag) {
  app.add_option(folderFlag, folder, "Write index.html and report.json here")->type_name("DIR");
  app.add_option("--junit", junit, "Write JUnit XML here")->type_name("FILE");
  app.add_option("--markdown", markdown, "Write a summary for a pull request here")
      ->type_name("FILE");
  app.add_flag("--json", json, "Print the report as JSON");
}

void ReportFiles::refuseClashes(const std::function<bool(const std::string&)>& isInput) const {
  std::vector<std::pair<std::string_view, std::string>> files;
  if (!junit.empty()) files.emplace_back("--junit", junit);
  if (!markdown.empty()) files.emplace_back("--markdown", markdown);
  if (json) files.emplace_back("--json", kStandardStream);
  if (!folder.empty()) {
    files.emplace_back("the report", folder / "report.json");
    files.emplace_back("the report", folder / "index.html");
  }
  for (auto file = files.begin(); file != files.end(); ++file) {
    const auto& [flag, path] = *file;
    if (isInput(path)) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("{} would replace {}, which is an input", flag, quote(path)));
    }
    for (auto other = files.begin(); other != file; ++other) {
      if (!namesSameFile(other->second, path)) continue;
      throw Error(ErrorCode::BadRequest,
                  fmt::format("{} and {} would both write {}", other->first, flag,
                              path == kStandardStream ? "standard output" : quote(path)));
    }
  }
}

void ReportFiles::print(const std::string& text) const {
  const bool taken = json || junit == kStandardStream || markdown == kStandardStream;
  writeFile(taken ? "/dev/stderr" : std::string(kStandardStream), text);
}

void ReportFiles::write(const SuiteOutcome& outcome) const {
  FileBatch files;
  if (!junit.empty()) files.write(junit, junitReport(outcome));
  if (!markdown.empty()) files.write(markdown, markdownReport(outcome));
  if (json) files.write(std::string(kStandardStream), jsonReport(outcome));
  if (!folder.empty()) {
    files.write(folder / "report.json", jsonReport(outcome));
    files.write(folder / "index.html", htmlReport(outcome));
  }
  files.commit();
  if (!folder.empty())
    print(fmt::format("report: {}\n", printable((folder / "index.html").string())));
}

}  // namespace offstage::server
