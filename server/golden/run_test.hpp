#pragma once

#include "server/golden/outcome.hpp"
#include "server/golden/suite.hpp"

namespace offstage::server {

struct TestOptions {
  bool update = false;
  bool pictures = false;       // Of the frames that a report shows.
  protocol::Tolerances least;  // What every test gets, unless its own `expect` allows more.
};

// Throws if the test cannot be run, and has then written nothing.
TestOutcome runGoldenTest(const TestCase& test, const TestOptions& options, WorkerContext& context);

}  // namespace offstage::server
