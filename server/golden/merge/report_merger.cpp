#include "server/golden/merge/report_merger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {

void ReportMerger::add(const std::string& source, SuiteOutcome report) {
  if (report.shard && !addShard(source, report)) return;
  if (merged_.release.empty()) merged_.release = report.release;
  merged_.seconds += report.seconds;
  unused_.insert(report.unusedGoldens.begin(), report.unusedGoldens.end());
  for (std::string& problem : report.problems) {
    if (std::ranges::count(merged_.problems, problem) == 0) {
      merged_.problems.push_back(std::move(problem));
    }
  }
  addTests(source, report);
}

// Returns false for one that has come before.
bool ReportMerger::addShard(const std::string& source, const SuiteOutcome& report) {
  const ShardMark& mark = report.shard.value();
  auto run = std::ranges::find_if(runs_, [&](const ShardedRun& known) {
    return known.release == report.release && known.suite == mark.suite &&
           known.count == mark.shard.count;
  });
  if (run == runs_.end()) run = runs_.insert(run, {report.release, mark.suite, mark.shard.count});
  const auto [first, isNew] = run->sources.try_emplace(mark.shard.number, source);
  if (!isNew) {
    merged_.problems.push_back(fmt::format("shard {}/{} is repeated, in {} and in {}",
                                           mark.shard.number, mark.shard.count, first->second,
                                           source));
  }
  return isNew;
}

void ReportMerger::addTests(const std::string& source, SuiteOutcome& report) {
  SeenTest here{source};
  if (report.commands.size() == 1) here.command = report.commands.front();
  std::vector<std::pair<std::string, SeenTest>> added;
  std::vector<std::string> repeated;
  for (TestOutcome& test : report.tests) {
    const auto [first, end] = seen_.equal_range(test.name);
    const auto twin = std::find_if(first, end, [&](const auto& seen) {
      return !here.command || !seen.second.command || here.command == seen.second.command;
    });
    if (twin != end) {
      repeated.push_back(fmt::format("{} is also in {}", quote(test.name), twin->second.source));
      continue;
    }
    added.emplace_back(test.name, here);
    if (test.accept) test.accept = indexOf(report.commands.at(*test.accept));
    merged_.add(std::move(test));
  }
  seen_.insert(added.begin(), added.end());
  if (here.command) indexOf(*here.command);
  if (repeated.empty()) return;
  merged_.problems.push_back(fmt::format("{} has {} that came before: {}", source,
                                         countOf(repeated.size(), "repeated test"),
                                         repeated.front()));
}

size_t ReportMerger::indexOf(const std::vector<std::string>& command) {
  auto known = std::ranges::find(merged_.commands, command);
  if (known == merged_.commands.end()) known = merged_.commands.insert(known, command);
  return known - merged_.commands.begin();
}

void ReportMerger::noteMissingShards(const ShardedRun& run) {
  constexpr size_t kMostNamed = 10;
  const size_t missing = run.count - run.sources.size();
  std::vector<std::string> named;
  for (size_t number = 1; named.size() < std::min(missing, kMostNamed); ++number) {
    if (!run.sources.contains(number)) named.push_back(fmt::format("{}/{}", number, run.count));
  }
  if (missing > named.size()) named.push_back(fmt::format("and {} more", missing - named.size()));
  merged_.problems.push_back(fmt::format("{} {} {} missing", missing == 1 ? "shard" : "shards",
                                         fmt::join(named, ", "), missing == 1 ? "is" : "are"));
}

void ReportMerger::noteForeignShards(const ShardedRun& run, const ShardedRun& usual) {
  const std::string difference =
      run.release != usual.release ? fmt::format("release {}, not {}", run.release, usual.release)
      : run.count != usual.count   ? fmt::format("{} shards, not {}", run.count, usual.count)
                                   : "other tests";
  for (const auto& [number, source] : run.sources) {
    merged_.problems.push_back(fmt::format("shard {}/{} in {} is from another run, with {}", number,
                                           run.count, source, difference));
  }
}

// Several runs may be merged if each is whole. Otherwise, the one with the most shards was meant.
SuiteOutcome ReportMerger::finish() {
  std::ranges::stable_sort(runs_, std::greater(),
                           [](const ShardedRun& run) { return run.sources.size(); });
  for (const ShardedRun& run : runs_) {
    if (run.sources.size() == run.count) continue;
    if (&run == &runs_.front()) {
      noteMissingShards(run);
    } else {
      noteForeignShards(run, runs_.front());
    }
  }
  std::ranges::stable_sort(merged_.tests, {}, &TestOutcome::name);
  // One shard may find no use for a golden that a test of another names.
  for (const TestOutcome& test : merged_.tests) {
    for (const FrameOutcome& frame : test.frames) unused_.erase(frame.golden);
  }
  merged_.unusedGoldens = {unused_.begin(), unused_.end()};
  return std::move(merged_);
}

}  // namespace offstage::server
