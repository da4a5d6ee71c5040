#pragma once

#include <functional>
#include <optional>

#include "server/context/worker_context.hpp"
#include "server/handlers/job.hpp"
#include "server/workers/cores.hpp"

namespace offstage::server {

struct TaskResult {
  size_t index = 0;
  NamedValues parts;           // What the task returned: any bytes, under any names.
  std::optional<Error> error;  // What it threw, or WorkerDied if its process ended.
};

// A command's work, in pieces that do not depend on each other.
struct Tasks {
  size_t count = 0;
  // Runs in a copy of this process. It sees what was there before, and what it changes is lost.
  std::function<NamedValues(size_t index, WorkerContext& context)> run;
  // Runs in this process, once for each task. If it throws, the other tasks are abandoned.
  std::function<void(TaskResult result)> report;
  bool inOrder = true;  // Or else as they finish.
  // In place of `run`, for work that needs no device. Then none is opened.
  std::function<NamedValues(size_t index)> runWithoutContext;
};

// Runs the tasks in a process for each core, or a single task in this one. Throws
// DeviceUnavailable.
//
// The driver's threads outlive a WorkerContext and do not survive a fork. So a process that has
// ever had a WorkerContext or a second thread runs all the tasks itself, one by one.
void runTasks(const Tasks& tasks, renderer::DeviceChoice device, const Limits& limits,
              const AssetSettings& assets, int cores = usableCores());

}  // namespace offstage::server
