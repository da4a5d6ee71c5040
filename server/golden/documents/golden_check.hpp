#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/golden/documents/test_run.hpp"

namespace offstage::server {

// Compares each frame of a test with its golden, or with --update, writes those that need it.
class GoldenCheck {
 public:
  explicit GoldenCheck(TestRun& run) : run_(run) {}

  void checkFrame(const DiffInput& actual);
  // No file changes before this, so a test that breaks halfway leaves its goldens as they were.
  void finish();

 private:
  struct NewGolden {
    std::string path;
    std::string png;
  };

  std::optional<DiffInput> readGolden();
  void checkAgainst(const DiffInput& golden, const DiffInput& actual);
  bool needsUpdate(const DiffInput& golden, const DiffInput& actual);
  void writeNewGoldens();
  void checkSurplusGoldens();
  void reportMissingGoldens();
  size_t endOfGoldens(size_t first) const;

  TestRun& run_;
  std::vector<NewGolden> newGoldens_;
  std::vector<size_t> missing_;  // The frames that have no golden.
};

}  // namespace offstage::server
