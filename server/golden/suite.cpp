#include "server/golden/suite.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/base/frame_suffix.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kTestEnding = ".test.json";

bool matchesGlob(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

// `folder` is the start of the path that the name leaves out.
TestCase testAt(const std::filesystem::path& document, const std::filesystem::path& folder = {}) {
  std::string stem = document;
  stem.resize(stem.size() -
              (isTestName(stem) ? kTestEnding.size() : document.extension().string().size()));
  return {folder.empty() ? stem : std::filesystem::path(stem).lexically_relative(folder).string(),
          document, stem};
}

void searchFolder(const std::filesystem::path& folder, bool namesAreRelative, Suite& suite) {
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk entry(folder); entry != Walk(); ++entry) {
    const std::filesystem::path path = entry->path().lexically_normal();
    const std::string name = path.filename();
    if (name.starts_with('.') || name == "node_modules") {
      entry.disable_recursion_pending();
    } else if (isTestName(name) && !entry->is_directory()) {
      suite.tests.push_back(testAt(path, namesAreRelative ? folder : ""));
    } else if (isGoldenName(name)) {
      suite.goldens.insert(path);
    }
  }
}

void addPath(const std::filesystem::path& path, bool isOnlyPath, Suite& suite) {
  try {
    if (!std::filesystem::is_regular_file(path)) return searchFolder(path, isOnlyPath, suite);
    if (isGoldenName(path)) {
      suite.goldens.insert(path);  // A shell's pictures/* names these too.
    } else {
      suite.tests.push_back(testAt(path));
    }
  } catch (const std::filesystem::filesystem_error& failure) {
    const bool absent = failure.code() == std::errc::no_such_file_or_directory;
    throw Error(
        absent ? ErrorCode::NotFound : ErrorCode::BadRequest,
        fmt::format("cannot search {}: {}", quote(path.string()), failure.code().message()));
  }
}

}  // namespace

bool isTestName(const std::string& path) {
  return matchesGlob(path, fmt::format("*{}", kTestEnding));
}

bool isGoldenName(const std::string& path) {
  return matchesGlob(path, "*.golden.png") ||
         matchesGlob(path, "*.golden-[0-9][0-9][0-9][0-9]*.png");
}

std::string TestCase::goldenPath(std::optional<size_t> frame) const {
  return stem + ".golden" + (frame ? frameSuffix(*frame, protocol::ImageFormat::Png) : ".png");
}

Suite findSuite(const std::vector<std::string>& paths) {
  Suite suite;
  for (const std::filesystem::path path : paths) {
    addPath(path.lexically_normal(), paths.size() == 1, suite);
  }
  std::vector<TestCase>& tests = suite.tests;
  std::ranges::sort(tests, {}, &TestCase::name);
  tests.erase(std::ranges::unique(tests, {}, &TestCase::document).begin(), tests.end());
  const auto twin = std::ranges::adjacent_find(tests, {}, &TestCase::stem);
  if (twin == tests.end()) return suite;
  throw Error(ErrorCode::BadRequest,
              fmt::format("{} and {} would have the same golden", quote(twin->document.string()),
                          quote(twin[1].document.string())));
}

void filterSuite(Suite& suite, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return;
  std::erase_if(suite.tests, [&](const TestCase& test) {
    const bool wanted = std::ranges::any_of(patterns, [&](const std::string& pattern) {
      return test.name.find(pattern) != std::string::npos ||
             matchesGlob(test.name, "*" + pattern + "*");
    });
    if (!wanted) markGoldensUsed(test, suite);
    return !wanted;
  });
}

void markGoldensUsed(const TestCase& test, Suite& suite) {
  const std::string start = test.stem + ".golden";
  auto golden = suite.goldens.lower_bound(start);
  while (golden != suite.goldens.end() && golden->starts_with(start)) {
    golden = suite.goldens.erase(golden);
  }
}

}  // namespace offstage::server
