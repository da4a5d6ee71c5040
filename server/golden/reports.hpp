#pragma once

#include <string>

#include "server/golden/outcome.hpp"

namespace offstage::server {

// Lines for a terminal. A test that passed with no notes has none.
std::string terminalText(const TestOutcome& test);
std::string terminalSummary(const SuiteOutcome& suite);

std::string junitReport(const SuiteOutcome& suite);
std::string jsonReport(const SuiteOutcome& suite);
// One page that needs no other file.
std::string htmlReport(const SuiteOutcome& suite);

}  // namespace offstage::server
