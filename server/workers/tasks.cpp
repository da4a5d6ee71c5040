#include "server/workers/tasks.hpp"

#include <poll.h>
#include <sys/single_threaded.h>

#include <algorithm>
#include <list>
#include <map>

#include "server/base/wording.hpp"
#include "server/workers/message_socket.hpp"
#include "server/workers/worker_process.hpp"

namespace offstage::server {
namespace {

using SerializedTasks = Tasks<std::string>;
using SerializedResult = TaskResult<std::string>;

// Results are reported in order, so those after a slow task wait in memory. This bounds how many.
constexpr size_t kMostWaitingResultsPerProcess = 64;

// How a task ended, apart from its value.
struct TaskEnding {
  std::optional<Error> error;
  bool deviceFailed = false;
};

TaskEnding attemptTask(const std::function<void()>& action, const LazyContext& context) {
  try {
    action();
    return {std::nullopt, context.deviceFailed()};
  } catch (const std::exception&) {
    return {currentError(), context.deviceFailed()};
  }
}

// A device that worked and then failed may work again when it is opened anew.
void throwIfNoDevice(const TaskEnding& ending) {
  if (ending.error && ending.error->code == ErrorCode::DeviceUnavailable && !ending.deviceFailed) {
    throw Error(*ending.error);
  }
}

// A child process. It is sent a task's index, and answers with a TaskEnding and the value.
class TaskProcess {
 public:
  TaskProcess(const SerializedTasks& tasks, LazyContext& context,
              SocketPair ends = makeSocketPair())
      : socket_(std::move(ends.parent)),
        process_([&] { serve(ends.child.get(), tasks, context); }) {}

  int socket() const { return socket_.get(); }
  const std::optional<size_t>& task() const { return task_; }
  bool ended() const { return ended_; }

  // A failure shows in finish().
  void start(size_t index) {
    task_ = index;
    sendMessage(socket(), {serialize(index)});
  }

  SerializedResult finish() {
    task_.reset();
    if (std::optional<Message> answer = receiveMessage(socket())) {
      auto ending = deserialize<TaskEnding>(answer->fields);
      throwIfNoDevice(ending);
      ended_ = ending.deviceFailed;
      return {std::move(answer->body), std::move(ending.error)};
    }
    ended_ = true;
    return {.error = Error(ErrorCode::WorkerDied, "the rendering process " + process_.reap())};
  }

 private:
  static void serve(int socket, const SerializedTasks& tasks, LazyContext& context) {
    while (const std::optional<Message> request = receiveMessage(socket)) {
      std::string value;
      const TaskEnding ending = attemptTask(
          [&] { value = tasks.run(deserialize<size_t>(request->fields), context); }, context);
      sendMessage(socket, {serialize(ending), std::move(value)});
    }
  }

  FileDescriptor socket_;
  WorkerProcess process_;
  std::optional<size_t> task_;
  bool ended_ = false;
};

// Keeps the child processes busy, replaces one that dies or loses its device, and reports results
// in order.
class TaskScheduler {
 public:
  TaskScheduler(const SerializedTasks& tasks, const TaskSettings& settings)
      : tasks_(tasks),
        mostProcesses_(std::min<size_t>(tasks.count, settings.cores)),
        context_(settings, mostProcesses_) {}

  void run() {
    while (reported_ < tasks_.count) {
      startTasks();
      collectResults();
      startTasks();  // So that no process waits while results are reported.
      reportResults();
    }
  }

 private:
  void startTasks() {
    const size_t end =
        std::min(tasks_.count, reported_ + kMostWaitingResultsPerProcess * mostProcesses_);
    for (TaskProcess& process : processes_) {
      if (!process.task() && started_ < end) process.start(started_++);
    }
    while (processes_.size() < mostProcesses_ && started_ < end) {
      processes_.emplace_back(tasks_, context_).start(started_++);
    }
  }

  void collectResults() {
    std::vector<pollfd> sockets;
    for (const TaskProcess& process : processes_) {
      sockets.push_back({.fd = process.task() ? process.socket() : -1, .events = POLLIN});
    }
    ::poll(sockets.data(), sockets.size(), -1);
    auto socket = sockets.begin();
    for (TaskProcess& process : processes_) {
      if ((socket++)->revents == 0) continue;
      const size_t index = process.task().value();
      finished_[index] = process.finish();
    }
    processes_.remove_if(std::mem_fn(&TaskProcess::ended));
  }

  void reportResults() {
    while (auto next = finished_.extract(reported_)) {
      tasks_.report(reported_++, std::move(next.mapped()));
    }
  }

  const SerializedTasks& tasks_;
  size_t mostProcesses_;
  LazyContext context_;  // Only the children use it, each its own copy.
  std::list<TaskProcess> processes_;
  std::map<size_t, SerializedResult> finished_;
  size_t started_ = 0;
  size_t reported_ = 0;
};

}  // namespace

WorkerContext& LazyContext::get() {
  if (context_) return *context_;
  renderer::DeviceChoice device = settings_.device;
  device.threads = rasteriserThreads(settings_.cores, static_cast<int>(processes_));
  return context_.emplace(device, settings_.limits, settings_.assets);
}

bool tasks_internal::shouldFork(size_t taskCount) {
  return taskCount > 1 && __libc_single_threaded != 0;
}

std::optional<Error> tasks_internal::errorOf(const std::function<void()>& action,
                                             LazyContext& context) {
  TaskEnding ending = attemptTask(action, context);
  throwIfNoDevice(ending);
  if (ending.deviceFailed) context.discard();
  return std::move(ending.error);
}

void tasks_internal::runInChildProcesses(const SerializedTasks& tasks,
                                         const TaskSettings& settings) {
  TaskScheduler(tasks, settings).run();
}

}  // namespace offstage::server
