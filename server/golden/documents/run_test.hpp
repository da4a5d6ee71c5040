#pragma once

#include "server/context/worker_context.hpp"
#include "server/golden/documents/test_files.hpp"
#include "server/golden/outcome.hpp"
#include "server/golden/test_options.hpp"

namespace offstage::server {

// Throws if the test cannot be run, and has then written nothing.
TestOutcome runGoldenTest(const TestCase& test, const TestOptions& options, WorkerContext& context);

}  // namespace offstage::server
