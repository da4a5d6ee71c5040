#pragma once

#include <filesystem>

#include "server/golden/suite.hpp"

namespace offstage::server {

struct PairFolders {
  std::filesystem::path expected;
  std::filesystem::path actual;
};

// The images of two folders, paired by their paths. Throws before anything is changed if the
// folders overlap, or if they look like a mistake that would make an update remove everything.
std::unique_ptr<Suite> makePairSuite(const PairFolders& folders, const Selection& selection,
                                     const TestOptions& options, const Limits& limits);

}  // namespace offstage::server
