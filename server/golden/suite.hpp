#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace offstage::server {

struct TestCase {
  // `frame` is absent for a document without `frames`.
  std::string goldenPath(std::optional<size_t> frame) const;

  std::string name;
  std::filesystem::path document;
  std::string stem;  // The path without .test.json.
};

struct Suite {
  std::vector<TestCase> tests;    // By name.
  std::set<std::string> goldens;  // Those that no test has used so far.
};

bool isTestName(const std::string& path);
bool isGoldenName(const std::string& path);

// Finds each NAME.test.json and golden under a folder. Any file but a golden is a test.
Suite findSuite(const std::vector<std::string>& paths);

// Leaves the tests whose names hold one of the patterns, in which * and ? are wildcards.
void filterSuite(Suite& suite, const std::vector<std::string>& patterns);

// For a test that did not run: takes every golden that might be its own off the list of unused
// ones.
void markGoldensUsed(const TestCase& test, Suite& suite);

}  // namespace offstage::server
