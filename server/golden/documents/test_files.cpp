#include "server/golden/documents/test_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/base/files/frame_suffix.hpp"
#include "server/base/log.hpp"
#include "server/golden/folder_search.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kTestEnding = ".test.json";

// `folder` is the start of the path that the name leaves out.
TestCase testAt(const std::filesystem::path& document, const std::filesystem::path& folder = {}) {
  std::string stem = document;
  stem.resize(stem.size() -
              (isTestName(stem) ? kTestEnding.size() : document.extension().string().size()));
  return {
      printable(folder.empty() ? stem
                               : std::filesystem::path(stem).lexically_relative(folder).string()),
      document, stem};
}

void searchFolder(const std::filesystem::path& folder, bool namesAreRelative, TestFiles& files) {
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk entry(folder); entry != Walk(); ++entry) {
    const std::filesystem::path path = entry->path().lexically_normal();
    const std::string name = path.filename();
    if (isPassedOver(name)) {
      entry.disable_recursion_pending();
    } else if (isTestName(name) && !entry->is_directory()) {
      files.tests.push_back(testAt(path, namesAreRelative ? folder : ""));
    } else if (isGoldenName(name)) {
      files.goldens.insert(path);
    }
  }
}

void addPath(const std::filesystem::path& path, bool isOnlyPath, TestFiles& files) {
  try {
    if (!std::filesystem::is_regular_file(path)) return searchFolder(path, isOnlyPath, files);
    if (isGoldenName(path)) {
      files.goldens.insert(path);  // A shell's pictures/* names these too.
    } else {
      files.tests.push_back(testAt(path));
    }
  } catch (const std::filesystem::filesystem_error& failure) {
    failToSearch(path, failure.code());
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

TestFiles findTestFiles(const std::vector<std::string>& paths) {
  TestFiles files;
  for (const std::filesystem::path path : paths) {
    addPath(path.lexically_normal(), paths.size() == 1, files);
  }
  std::vector<TestCase>& tests = files.tests;
  std::ranges::sort(tests, {}, &TestCase::name);
  tests.erase(std::ranges::unique(tests, {}, &TestCase::document).begin(), tests.end());
  const auto twin = std::ranges::adjacent_find(tests, {}, &TestCase::stem);
  if (twin == tests.end()) return files;
  throw Error(ErrorCode::BadRequest,
              fmt::format("{} and {} would have the same golden", quote(twin->document.string()),
                          quote(twin[1].document.string())));
}

void eraseGoldensOf(const TestCase& test, std::set<std::string>& goldens) {
  const std::string start = test.stem + ".golden";
  auto golden = goldens.lower_bound(start);
  while (golden != goldens.end() && golden->starts_with(start)) {
    golden = goldens.erase(golden);
  }
}

}  // namespace offstage::server
