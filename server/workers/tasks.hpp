#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "server/context/worker_context.hpp"
#include "server/workers/cores.hpp"
#include "server/workers/serialize.hpp"

namespace offstage::server {

struct TaskSettings {
  renderer::DeviceChoice device;  // Its threads are chosen here, from the cores.
  Limits limits;
  AssetSettings assets;
  int cores = usableCores();
};

// A process's WorkerContext, made at its first use, so that work which needs no device opens none.
class LazyContext {
 public:
  // The cores are shared among this many processes.
  LazyContext(const TaskSettings& settings, size_t processes)
      : settings_(settings), processes_(processes) {}

  // Throws DeviceUnavailable.
  WorkerContext& get();

  bool deviceFailed() const { return context_ && context_->engine.deviceFailed(); }
  // The next use makes a new one.
  void discard() { context_.reset(); }

 private:
  const TaskSettings& settings_;
  size_t processes_;
  std::optional<WorkerContext> context_;
};

template <typename Value>
struct TaskResult {
  // Throws the error, if there is one.
  Value take() {
    if (error) throw Error(*error);
    return std::move(value);
  }

  Value value{};               // What the task returned.
  std::optional<Error> error;  // What it threw instead, or WorkerDied if its process ended.
};

// A command's work, in pieces that do not depend on each other. `Value` is anything that
// serialize() takes.
template <typename Value>
struct Tasks {
  size_t count = 0;
  // May run in a copy of this process. It sees what was there before, and what it changes is lost.
  std::function<Value(size_t index, LazyContext& context)> run;
  // Runs in this process for each task, in order. If it throws, the other tasks are abandoned.
  std::function<void(size_t index, TaskResult<Value> result)> report;
};

namespace tasks_internal {

bool shouldFork(size_t taskCount);

// Returns what `action` throws, but lets it through if no other task could run. Discards a context
// whose device has failed.
std::optional<Error> errorOf(const std::function<void()>& action, LazyContext& context);

void runInChildProcesses(const Tasks<std::string>& tasks, const TaskSettings& settings);

}  // namespace tasks_internal

// Runs the tasks in a process for each core, or a single task in this one. Throws
// DeviceUnavailable if there is no device. One that fails later fails only its task, and is
// replaced.
//
// The driver's threads outlive a WorkerContext and do not survive a fork. So a process that has
// ever had a WorkerContext or a second thread runs all the tasks itself, one by one.
template <typename Value>
void runTasks(const Tasks<Value>& tasks, const TaskSettings& settings) {
  if (tasks_internal::shouldFork(tasks.count)) {
    const auto run = [&](size_t index, LazyContext& context) {
      return serialize(tasks.run(index, context));
    };
    const auto report = [&](size_t index, TaskResult<std::string> sent) {
      Value value = sent.error ? Value{} : deserialize<Value>(sent.take());
      tasks.report(index, {std::move(value), std::move(sent.error)});
    };
    return tasks_internal::runInChildProcesses({tasks.count, run, report}, settings);
  }
  LazyContext context(settings, 1);
  for (size_t index = 0; index < tasks.count; ++index) {
    TaskResult<Value> result;
    result.error =
        tasks_internal::errorOf([&] { result.value = tasks.run(index, context); }, context);
    tasks.report(index, std::move(result));
  }
}

}  // namespace offstage::server
