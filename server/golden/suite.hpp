#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer/support/digest.hpp"
#include "server/golden/outcome.hpp"
#include "server/golden/selection.hpp"
#include "server/golden/test_options.hpp"
#include "server/workers/tasks.hpp"

namespace offstage::server {

// The tests of one run, which are either documents or pairs of images.
class Suite {
 public:
  // The names are printable, so that a report can hold them and --only can take them back.
  struct Contents {
    std::vector<std::string> found;
    std::vector<std::string> wanted;  // By the selection, in all shards.
    std::vector<std::string> own;     // This shard's, in order. An `index` is into these.
    renderer::Digest identity;        // The same in every shard of one run.
  };

  virtual ~Suite() = default;

  const Contents& contents() const { return contents_; }
  virtual TestPaths pathsOf(size_t index) const = 0;
  // Whether `path` is a test's own file, which no report may replace.
  virtual bool owns(const std::string& path) const = 0;

  // May run in a copy of this process. Throws if the test cannot be run, and has then written
  // nothing. It leaves out the name and the paths. Its `accept` is 0 if --update would mend it.
  virtual TestOutcome run(size_t index, LazyContext& context) const = 0;
  // Runs in this process with each outcome, broken ones included. Throws as run() does.
  virtual void settle(size_t index, TestOutcome& outcome) = 0;

  // For when all tests are settled.
  virtual std::vector<std::string> unusedFiles() const = 0;
  virtual std::string closingLine() const { return {}; }

 protected:
  Contents contents_;
};

}  // namespace offstage::server
