#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/golden/outcome.hpp"

namespace offstage::server {

// Joins reports into one, whose problems say which shard is missing, repeated or from another run.
class ReportMerger {
 public:
  // `source` names the report in messages.
  void add(const std::string& source, SuiteOutcome report);
  SuiteOutcome finish();

 private:
  // The shards of one run that have come.
  struct ShardedRun {
    std::string release;
    std::string suite;
    size_t count = 0;
    std::map<size_t, std::string> sources;  // By number.
  };
  // Where a test's name has been seen. Other suites, which have other commands, may use it too.
  struct SeenTest {
    std::string source;
    std::optional<std::vector<std::string>> command;
  };

  bool addShard(const std::string& source, const SuiteOutcome& report);
  void addTests(const std::string& source, SuiteOutcome& report);
  size_t indexOf(const std::vector<std::string>& command);
  void noteMissingShards(const ShardedRun& run);
  void noteForeignShards(const ShardedRun& run, const ShardedRun& usual);

  SuiteOutcome merged_;
  std::vector<ShardedRun> runs_;
  std::multimap<std::string, SeenTest> seen_;
  std::set<std::string> unused_;
};

}  // namespace offstage::server
