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

// With `Marked`, each frame has this member, last, for the page to put its pictures in. No string
// can hold it, since a quote there is escaped.
constexpr std::string_view kPicturesMark = R"(,"pictures":{})";
enum class Pictures { LeftOut, Marked };
std::string jsonReport(const SuiteOutcome& suite, Pictures pictures = Pictures::LeftOut);
// One page that needs no other file.
std::string htmlReport(const SuiteOutcome& suite);

}  // namespace offstage::server
