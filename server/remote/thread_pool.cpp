#include "server/remote/thread_pool.hpp"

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

constexpr std::chrono::seconds kThreadIdleTime{2};
constexpr std::chrono::milliseconds kLongestWaitForThreads{200};

// The main thread handles these signals. They would only interrupt a call here.
void blockOutsideSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) sigaddset(&signals, number);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

struct ThreadPool::Shared {
  int64_t mostThreads = 0;
  std::function<void()> wake;
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::weak_ptr<Task>> tasks;
  int64_t threads = 0;
  int64_t busy = 0;
  bool closed = false;
};

ThreadPool::ThreadPool(int64_t mostThreads, std::function<void()> wake)
    : shared_(std::make_shared<Shared>()) {
  shared_->mostThreads = mostThreads;
  shared_->wake = std::move(wake);
}

ThreadPool::~ThreadPool() {
  std::unique_lock lock(shared_->mutex);
  shared_->closed = true;
  shared_->changed.notify_all();
  shared_->changed.wait_for(lock, kLongestWaitForThreads, [&] { return shared_->threads == 0; });
}

void ThreadPool::add(const std::shared_ptr<Task>& task) {
  Shared& pool = *shared_;
  const std::scoped_lock lock(pool.mutex);
  while (!pool.tasks.empty() && pool.tasks.front().expired()) pool.tasks.pop_front();
  pool.tasks.push_back(task);
  pool.changed.notify_one();
  if (pool.threads >= std::min(pool.mostThreads, pool.busy + std::ssize(pool.tasks))) return;
  try {
    std::thread(work, shared_).detach();
    ++pool.threads;
  } catch (const std::system_error& failure) {
    if (pool.threads > 0) return;
    throw Error(ErrorCode::IoFailed, "cannot start a thread: " + failure.code().message());
  }
}

void ThreadPool::work(const std::shared_ptr<Shared>& shared) {
  blockOutsideSignals();
  Shared& pool = *shared;
  std::unique_lock lock(pool.mutex);
  const auto hasWork = [&] { return pool.closed || !pool.tasks.empty(); };
  while (pool.changed.wait_for(lock, kThreadIdleTime, hasWork) && !pool.closed) {
    std::shared_ptr<Task> task = pool.tasks.front().lock();
    pool.tasks.pop_front();
    if (!task) continue;
    ++pool.busy;
    lock.unlock();
    task->started_ = true;
    task->run();
    task->done_ = true;
    task.reset();
    lock.lock();
    --pool.busy;
    if (!pool.closed) pool.wake();
  }
  if (--pool.threads > 0) return;
  if (pool.closed) return pool.changed.notify_all();
  lock.unlock();
  ::malloc_trim(0);  // The bodies that passed through would stay resident.
}

}  // namespace offstage::server
