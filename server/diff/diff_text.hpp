#pragma once

#include <string>

#include "server/diff/diff.hpp"
#include "server/diff/finding.hpp"

namespace offstage::server {

std::string toJson(const Diff& difference);

// For a person: only the first few regions and changes.
Finding describe(const Diff& difference);

}  // namespace offstage::server
