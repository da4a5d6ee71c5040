#include "server/golden/documents/document_suite.hpp"

#include <algorithm>

#include "server/base/files/files.hpp"
#include "server/golden/documents/run_test.hpp"

namespace offstage::server {
namespace {

// So that a shard of another commit is noticed, though its tests have the same names.
renderer::Digest digestOfTest(const TestCase& test) {
  const renderer::Digest name = renderer::digestOfBytes(test.name);
  try {
    return digestOf(name, renderer::digestOfBytes(readFile(test.document, Limits{}.maxBody)));
  } catch (const Error&) {
    return name;  // The shard that runs it says why.
  }
}

class DocumentSuite : public Suite {
 public:
  DocumentSuite(TestFiles files, const Selection& selection, TestOptions options)
      : options_(std::move(options)), goldens_(std::move(files.goldens)) {
    // Each unused golden is left to one shard: that of its test, or the first if it has none.
    std::set<std::string> ownerless = goldens_;
    for (TestCase& test : files.tests) {
      contents_.found.push_back(test.name);
      eraseGoldensOf(test, ownerless);
      if (selection.wants(test.name) && takeTurn(test, selection.shard)) {
        contents_.own.push_back(test.name);
        tests_.push_back(test);
      } else {
        eraseGoldensOf(test, goldens_);
      }
      documents_.push_back(std::move(test.document));
    }
    if (selection.shard.takesTurn(0)) return;
    for (const std::string& golden : ownerless) goldens_.erase(golden);
  }

  TestPaths pathsOf(size_t index) const override { return {.document = tests_[index].document}; }

  bool owns(const std::string& path) const override {
    return isTestName(path) || isGoldenName(path) ||
           std::ranges::any_of(documents_, [&](const std::filesystem::path& document) {
             std::error_code ignored;
             return std::filesystem::equivalent(document, path, ignored);
           });
  }

  TestOutcome run(size_t index, LazyContext& context) const override {
    return runGoldenTest(tests_[index], options_, context.get());
  }

  void settle(size_t index, TestOutcome& outcome) override {
    if (outcome.verdict == Verdict::Broken) eraseGoldensOf(tests_[index], goldens_);
    for (const FrameOutcome& frame : outcome.frames) goldens_.erase(frame.golden);
  }

  std::vector<std::string> unusedFiles() const override {
    std::vector<std::string> unused(goldens_.begin(), goldens_.end());
    // An update removes the goldens of frames that are gone.
    std::erase_if(unused, [](const std::string& path) { return !std::filesystem::exists(path); });
    return unused;
  }

 private:
  // Counts a wanted test, and says whether it is this shard's.
  bool takeTurn(const TestCase& test, const Shard& shard) {
    if (shard.count > 1) contents_.identity = digestOf(contents_.identity, digestOfTest(test));
    contents_.wanted.push_back(test.name);
    return shard.takesTurn(contents_.wanted.size() - 1);
  }

  TestOptions options_;
  std::vector<TestCase> tests_;
  std::vector<std::filesystem::path> documents_;  // Of other shards' tests too.
  std::set<std::string> goldens_;                 // Those that no test has used so far.
};

}  // namespace

std::unique_ptr<Suite> makeDocumentSuite(const std::vector<std::string>& paths,
                                         const Selection& selection, const TestOptions& options) {
  return std::make_unique<DocumentSuite>(findTestFiles(paths), selection, options);
}

}  // namespace offstage::server
