#include "server/workers/tasks.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <set>

#include "renderer/engine.hpp"
#include "server/base/files/file_descriptor.hpp"
#include "server/context/job_assets.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

template <typename Value>
std::vector<TaskResult<Value>> resultsOf(size_t count, decltype(Tasks<Value>::run) run,
                                         const TaskSettings& settings = {.cores = 2}) {
  std::vector<TaskResult<Value>> results;
  const auto report = [&](size_t index, TaskResult<Value> result) {
    EXPECT_EQ(index, results.size());
    results.push_back(std::move(result));
  };
  runTasks<Value>({count, std::move(run), report}, settings);
  return results;
}

struct Rendered {
  bool operator==(const Rendered&) const = default;

  size_t width = 0;
  pid_t process = 0;
};

Rendered renderAndTellProcess(size_t index, LazyContext& context) {
  JobAssets noAssets(context.get());
  const std::string document = R"({"height": 1, "width": )" + std::to_string(index + 1) + "}";
  const size_t width = context.get().engine.render(document, noAssets).size.width;
  return {width, ::getpid()};
}

[[noreturn]] void exitWithZeroIfAllRunHere() {
  const auto last = [](size_t count) {
    return resultsOf<Rendered>(count, renderAndTellProcess).back().take();
  };
  ::_exit(last(1) == Rendered{1, ::getpid()} && last(2) == Rendered{2, ::getpid()} ? 0 : 1);
}

TEST(Tasks, OneRunsHereAndSoDoAllAfterThat) {
  EXPECT_EXIT(exitWithZeroIfAllRunHere(), testing::ExitedWithCode(0), "");
}

TEST(Tasks, SeveralRunInAProcessForEachCore) {
  std::set<pid_t> processes;
  const auto results = resultsOf<Rendered>(300, renderAndTellProcess);
  ASSERT_EQ(results.size(), 300);
  for (size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i].value.width, i + 1);
    processes.insert(results[i].value.process);
  }
  EXPECT_EQ(processes.size(), 2);
  EXPECT_FALSE(processes.contains(::getpid()));
}

TEST(Tasks, AnErrorOrACrashFailsOnlyItsOwn) {
  const std::string large(9 << 20, '\0');
  const auto run = [&](size_t index, LazyContext& /*context*/) -> std::string {
    if (index == 0) {
      Error error = limitError(Limit::Nodes, "over <limit>", "/where");
      error.addContext("while");
      throw Error(error);
    }
    if (index == 1) ::raise(SIGKILL);
    return large;  // NOLINT(performance-no-automatic-move): every task returns a copy.
  };
  auto results = resultsOf<std::string>(3, run, {.cores = 1});
  ASSERT_EQ(results.size(), 3);
  const Error error = results[0].error.value();
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
  EXPECT_EQ(messageOf(error), "while: over <limit>");
  EXPECT_EQ(error.pointer, "/where");
  EXPECT_EQ(error.limit, Limit::Nodes);
  EXPECT_THROW(results[0].take(), Error);
  EXPECT_EQ(results[1].error.value().code, ErrorCode::WorkerDied);
  EXPECT_TRUE(results[2].take() == large);
}

TEST(Tasks, AreReportedInOrderWhicheverFinishesFirst) {
  std::array<int, 2> pipe{};
  ASSERT_EQ(::pipe(pipe.data()), 0);
  const FileDescriptor readEnd(pipe[0]);
  const FileDescriptor writeEnd(pipe[1]);
  // The first task waits for the third, which starts only once the second has finished.
  const auto run = [&](size_t index, LazyContext& /*context*/) {
    char byte = 0;
    if (index == 0 && ::read(readEnd.get(), &byte, 1) != 1) ::raise(SIGKILL);
    if (index == 2 && ::write(writeEnd.get(), &byte, 1) != 1) ::raise(SIGKILL);
    return index;
  };
  std::vector<size_t> values;
  for (TaskResult<size_t>& result : resultsOf<size_t>(3, run)) values.push_back(result.take());
  EXPECT_THAT(values, testing::ElementsAre(0, 1, 2));
}

TEST(Tasks, AMissingDeviceStopsThemOnlyIfTheyAskForIt) {
  const TaskSettings noSuchGpu{.device = parseDeviceChoice("gpu:99").value(), .cores = 2};
  const auto run = [](size_t index, LazyContext& /*context*/) { return index; };
  EXPECT_EQ(resultsOf<size_t>(2, run, noSuchGpu).back().take(), 1);
  EXPECT_THROW(resultsOf<Rendered>(2, renderAndTellProcess, noSuchGpu), Error);
}

}  // namespace
}  // namespace offstage
