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

struct TestFiles {
  std::vector<TestCase> tests;  // By name.
  std::set<std::string> goldens;
};

bool isTestName(const std::string& path);
bool isGoldenName(const std::string& path);

// Finds each NAME.test.json and golden under a folder. Any file but a golden is a test.
TestFiles findTestFiles(const std::vector<std::string>& paths);

// Takes out every golden that might be the test's own.
void eraseGoldensOf(const TestCase& test, std::set<std::string>& goldens);

}  // namespace offstage::server
