#pragma once

#include <string>

#include "server/golden/outcome.hpp"

namespace offstage::server {

// Lines for a terminal. A test that passed with no notes has none.
std::string terminalText(const TestOutcome& test);
std::string terminalSummary(const SuiteOutcome& suite);
// "22 tests in 0.91 s: 21 passed, 1 failed".
std::string totalsOf(const SuiteOutcome& suite);

std::string junitReport(const SuiteOutcome& suite);
// Small enough for a comment on a pull request, whatever the suite.
std::string markdownReport(const SuiteOutcome& suite);

enum class Pictures { LeftOut, Embedded };
std::string jsonReport(const SuiteOutcome& suite, Pictures pictures = Pictures::LeftOut);
// One page that needs no other file.
std::string htmlReport(const SuiteOutcome& suite);

}  // namespace offstage::server
