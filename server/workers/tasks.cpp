#include "server/workers/tasks.hpp"

#include <poll.h>
#include <sys/single_threaded.h>

#include <algorithm>
#include <list>
#include <map>
#include <memory>

#include "server/workers/message_socket.hpp"
#include "server/workers/worker_process.hpp"

namespace offstage::server {
namespace {

using MakeStudio = std::function<std::unique_ptr<WorkerContext>()>;

// How far a process may run ahead of a slow task, whose result all later ones wait for in memory.
constexpr size_t kLeadOfProcess = 64;

TaskResult runTask(const Tasks& tasks, size_t index, WorkerContext* context) {
  try {
    return {index, context ? tasks.run(index, *context) : tasks.runWithoutContext(index)};
  } catch (const std::exception&) {
    return {index, {}, currentError()};
  }
}

// A result travels as a reply: status 0 and its parts, or its error's code plus one.
Message messageOfResult(TaskResult result) {
  if (!result.error) return toMessage(Reply{0, std::move(result.parts)});
  const Error& error = *result.error;
  return toMessage(Reply{static_cast<int>(error.code) + 1, {{error.detail, error.pointer}}});
}

TaskResult resultOfMessage(size_t index, Message message) {
  Reply reply = toReply(std::move(message));
  if (reply.status == 0) return {index, std::move(reply.headers)};
  const auto& [detail, pointer] = reply.headers.front();
  return {index, {}, Error(static_cast<ErrorCode>(reply.status - 1), detail, pointer)};
}

// A child process that runs the tasks whose indices it is sent.
class TaskProcess {
 public:
  TaskProcess(const Tasks& tasks, const MakeStudio& makeStudio, SocketPair ends = makeSocketPair())
      : socket_(std::move(ends.parent)),
        process_([&] { serve(ends.child.get(), tasks, makeStudio); }) {}

  int socket() const { return socket_.get(); }
  bool busy() const { return task_.has_value(); }
  bool ended() const { return ended_; }

  // A failure shows in finish().
  void start(size_t index) {
    task_ = index;
    sendMessage(socket(), {.header = {.tag = index}});
  }

  TaskResult finish() {
    const size_t index = *std::exchange(task_, std::nullopt);
    if (std::optional<Message> message = receiveMessage(socket())) {
      return resultOfMessage(index, std::move(*message));
    }
    ended_ = true;
    return {index, {}, Error(ErrorCode::WorkerDied, "the rendering process " + process_.reap())};
  }

 private:
  static void serve(int socket, const Tasks& tasks, const MakeStudio& makeStudio) {
    std::unique_ptr<WorkerContext> context;
    while (const std::optional<Message> request = receiveMessage(socket)) {
      TaskResult result;
      try {
        if (!context) context = makeStudio();
        result = runTask(tasks, request->header.tag, context.get());
      } catch (const std::exception&) {
        result.error = currentError();
      }
      sendMessage(socket, messageOfResult(std::move(result)));
    }
  }

  FileDescriptor socket_;
  WorkerProcess process_;
  std::optional<size_t> task_;
  bool ended_ = false;
};

class TaskRun {
 public:
  TaskRun(const Tasks& tasks, const MakeStudio& makeStudio, size_t processes)
      : tasks_(tasks), makeStudio_(makeStudio), mostProcesses_(processes) {}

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
    const size_t end = std::min(tasks_.count, reported_ + kLeadOfProcess * mostProcesses_);
    for (TaskProcess& process : processes_) {
      if (!process.busy() && started_ < end) process.start(started_++);
    }
    while (processes_.size() < mostProcesses_ && started_ < end) {
      processes_.emplace_back(tasks_, makeStudio_).start(started_++);
    }
  }

  void collectResults() {
    std::vector<pollfd> sockets;
    for (const TaskProcess& process : processes_) {
      sockets.push_back({.fd = process.busy() ? process.socket() : -1, .events = POLLIN});
    }
    ::poll(sockets.data(), sockets.size(), -1);
    auto socket = sockets.begin();
    for (TaskProcess& process : processes_) {
      if ((socket++)->revents == 0) continue;
      TaskResult result = process.finish();
      if (result.error && result.error->code == ErrorCode::DeviceUnavailable) {
        throw Error(*result.error);
      }
      finished_.emplace(result.index, std::move(result));
    }
    processes_.remove_if(std::mem_fn(&TaskProcess::ended));
  }

  void reportResults() {
    while (!finished_.empty() && (!tasks_.inOrder || finished_.begin()->first == reported_)) {
      tasks_.report(std::move(finished_.extract(finished_.begin()).mapped()));
      ++reported_;
    }
  }

  const Tasks& tasks_;
  const MakeStudio& makeStudio_;
  size_t mostProcesses_;
  std::list<TaskProcess> processes_;
  std::map<size_t, TaskResult> finished_;
  size_t started_ = 0;
  size_t reported_ = 0;
};

}  // namespace

void runTasks(const Tasks& tasks, renderer::DeviceChoice device, const Limits& limits,
              const AssetSettings& assets, int cores) {
  if (tasks.count == 0) return;
  const bool forks = tasks.count > 1 && __libc_single_threaded != 0;
  const size_t processes = forks ? std::min<size_t>(tasks.count, cores) : 1;
  device.threads = rasteriserThreads(cores, static_cast<int>(processes));
  const MakeStudio makeStudio = [&] {
    return tasks.run ? std::make_unique<WorkerContext>(device, limits, assets) : nullptr;
  };
  if (forks) return TaskRun(tasks, makeStudio, processes).run();
  const std::unique_ptr<WorkerContext> context = makeStudio();
  for (size_t index = 0; index < tasks.count; ++index)
    tasks.report(runTask(tasks, index, context.get()));
}

}  // namespace offstage::server
