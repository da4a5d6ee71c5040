#pragma once

#include <string_view>

#include "server/golden/outcome.hpp"

namespace offstage::server {

// Reads a report.json of this release or an earlier one. Throws InvalidValue.
SuiteOutcome readReport(std::string_view json);

// The JSON inside an index.html, which also has the pictures. Empty if there is none.
std::string_view reportInPage(std::string_view page);

}  // namespace offstage::server
