#include "server/workers/tasks.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <set>

#include "renderer/engine.hpp"
#include "server/base/file_descriptor.hpp"
#include "server/context/job_assets.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

std::vector<TaskResult> resultsOf(size_t count, decltype(Tasks::run) run, int cores = 2) {
  std::vector<TaskResult> results;
  runTasks(
      {count, std::move(run), [&](TaskResult result) { results.push_back(std::move(result)); }}, {},
      {}, {}, cores);
  return results;
}

NamedValues renderAndTellProcess(size_t index, WorkerContext& context) {
  JobAssets noAssets(context);
  const std::string document = R"({"height": 1, "width": )" + std::to_string(index + 1) + "}";
  const int width = context.engine.render(document, noAssets).size.width;
  return {{std::to_string(width), std::to_string(::getpid())}};
}

[[noreturn]] void exitWithZeroIfAllRunHere() {
  const std::string here = std::to_string(::getpid());
  const bool one = resultsOf(1, renderAndTellProcess).at(0).parts == NamedValues{{"1", here}};
  const bool later = resultsOf(2, renderAndTellProcess).at(1).parts == NamedValues{{"2", here}};
  ::_exit(one && later ? 0 : 1);
}

TEST(Tasks, OneRunsHereAndSoDoAllAfterThat) {
  EXPECT_EXIT(exitWithZeroIfAllRunHere(), testing::ExitedWithCode(0), "");
}

TEST(Tasks, SeveralRunInAProcessForEachCore) {
  const std::string here = std::to_string(::getpid());
  std::set<std::string> processes;
  const std::vector<TaskResult> results = resultsOf(300, renderAndTellProcess);
  ASSERT_EQ(results.size(), 300);
  for (size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i].index, i);
    EXPECT_EQ(results[i].parts.at(0).first, std::to_string(i + 1));
    processes.insert(results[i].parts.at(0).second);
  }
  EXPECT_EQ(processes.size(), 2);
  EXPECT_FALSE(processes.contains(here));
}

TEST(Tasks, AnErrorOrACrashFailsOnlyItsOwn) {
  const std::string large(9 << 20, '\0');
  const auto run = [&](size_t index, WorkerContext& /*context*/) -> NamedValues {
    if (index == 0) throw Error(ErrorCode::WrongType, "why", "/where");
    if (index == 1) ::raise(SIGKILL);
    return {{"bytes", large}};
  };
  const std::vector<TaskResult> results = resultsOf(3, run, 1);
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(toProblemJson(results[0].error.value()),
            toProblemJson({ErrorCode::WrongType, "why", "/where"}));
  EXPECT_EQ(results[1].error.value().code, ErrorCode::WorkerDied);
  EXPECT_TRUE(results[2].parts.at(0).second == large);
}

TEST(Tasks, MayBeReportedAsTheyFinish) {
  std::array<int, 2> pipe{};
  ASSERT_EQ(::pipe(pipe.data()), 0);
  const FileDescriptor readEnd(pipe[0]);
  const FileDescriptor writeEnd(pipe[1]);
  // The first task waits for the report of the second.
  const auto run = [&](size_t index, WorkerContext& /*context*/) {
    if (char byte = 0; index == 0 && ::read(readEnd.get(), &byte, 1) != 1) ::raise(SIGKILL);
    return NamedValues{};
  };
  std::vector<size_t> order;
  const auto report = [&](const TaskResult& result) {
    order.push_back(result.index);
    EXPECT_EQ(::write(writeEnd.get(), "!", 1), 1);
  };
  runTasks({2, run, report, false}, {}, {}, {}, 2);
  EXPECT_THAT(order, ElementsAre(1, 0));
}

}  // namespace
}  // namespace offstage
