#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/error.hpp"
#include "server/context/worker_context.hpp"

namespace offstage::server {

struct CheckResult {
  std::vector<Error> errors;
  std::vector<Warning> warnings;
};

// Whether `text` is sound JSON with nothing of a document at its top, as an atlas or a sheet job
// is.
bool isOtherJson(std::string_view text, const Limits& limits);

// Checks a document as PUT checks a template, tries each asset that it names, and draws its first
// frame if no param is required. `path` is where its assets are read from without --assets.
CheckResult checkDocument(std::string_view text, const std::string& path, WorkerContext& context);

}  // namespace offstage::server
