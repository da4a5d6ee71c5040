#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "server/cli/command.hpp"
#include "server/golden/outcome.hpp"

namespace offstage::server {

// Where `test` and `report` write their reports.
struct ReportFiles {
  // `folderFlag` is the name of the flag for the HTML report.
  void addTo(CLI::App& app, const std::string& folderFlag);

  // Throws BadRequest if two would go to one place, or if one would replace an input.
  void refuseClashes(const std::function<bool(const std::string& path)>& isInput) const;

  // For a person. It goes to standard error if a report takes standard output.
  void print(const std::string& text) const;
  void write(const SuiteOutcome& outcome) const;

  std::filesystem::path folder;
  std::string junit;
  std::string markdown;
  bool json = false;
};

}  // namespace offstage::server
