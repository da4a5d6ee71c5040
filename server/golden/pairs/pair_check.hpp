#pragma once

#include "protocol/base/limits.hpp"
#include "server/golden/outcome.hpp"
#include "server/golden/test_options.hpp"

namespace offstage::server {

// One image, in the expected folder, the actual one or both.
struct ImagePair {
  std::string relativePath;
  TestPaths paths;  // Where the two images are, or would be.
  bool hasExpected = false;
  bool hasActual = false;
};

// Changes no file. Throws if the actual image or the `expect` cannot be read.
TestOutcome checkPair(const ImagePair& pair, const TestOptions& options, const Limits& limits);

}  // namespace offstage::server
