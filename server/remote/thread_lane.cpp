#include "server/remote/thread_lane.hpp"

#include <malloc.h>
#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

constexpr std::chrono::seconds kLaneIdleTime{2};
constexpr std::chrono::milliseconds kLongestWaitForLane{200};

// These are the main thread's business, and would only interrupt a call here.
void blockOutsideSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) sigaddset(&signals, number);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

struct ThreadLane::Shared {
  int64_t mostThreads = 0;
  std::function<void()> wake;
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::weak_ptr<Task>> tasks;
  int64_t threads = 0;
  int64_t busy = 0;
  bool closed = false;
};

ThreadLane::ThreadLane(int64_t mostThreads, std::function<void()> wake)
    : shared_(std::make_shared<Shared>()) {
  shared_->mostThreads = mostThreads;
  shared_->wake = std::move(wake);
}

ThreadLane::~ThreadLane() {
  std::unique_lock lock(shared_->mutex);
  shared_->closed = true;
  shared_->changed.notify_all();
  shared_->changed.wait_for(lock, kLongestWaitForLane, [&] { return shared_->threads == 0; });
}

void ThreadLane::add(const std::shared_ptr<Task>& task) {
  Shared& lane = *shared_;
  const std::scoped_lock lock(lane.mutex);
  while (!lane.tasks.empty() && lane.tasks.front().expired()) lane.tasks.pop_front();
  lane.tasks.push_back(task);
  lane.changed.notify_one();
  if (lane.threads >= std::min(lane.mostThreads, lane.busy + std::ssize(lane.tasks))) return;
  try {
    std::thread(work, shared_).detach();
    ++lane.threads;
  } catch (const std::system_error& failure) {
    if (lane.threads > 0) return;
    throw Error(ErrorCode::IoFailed, "cannot start a thread: " + failure.code().message());
  }
}

void ThreadLane::work(const std::shared_ptr<Shared>& shared) {
  blockOutsideSignals();
  Shared& lane = *shared;
  std::unique_lock lock(lane.mutex);
  const auto isCalled = [&] { return lane.closed || !lane.tasks.empty(); };
  while (lane.changed.wait_for(lock, kLaneIdleTime, isCalled) && !lane.closed) {
    std::shared_ptr<Task> task = lane.tasks.front().lock();
    lane.tasks.pop_front();
    if (!task) continue;
    ++lane.busy;
    lock.unlock();
    task->started_ = true;
    task->run();
    task->done_ = true;
    task.reset();
    lock.lock();
    --lane.busy;
    if (!lane.closed) lane.wake();
  }
  if (--lane.threads > 0) return;
  if (lane.closed) return lane.changed.notify_all();
  lock.unlock();
  ::malloc_trim(0);  // The bodies that passed through would stay resident.
}

}  // namespace offstage::server
