#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

namespace offstage::server {

// Runs blocking tasks in order, on threads that exist only while there is work. What hangs in one
// pool holds up no other.
class ThreadPool {
 public:
  // It must own all that it uses: one that is stuck outlives the pool.
  class Task {
   public:
    virtual ~Task() = default;

    bool hasStarted() const { return started_; }
    // From then on, the owner may read what run() wrote.
    bool isDone() const { return done_; }

   private:
    friend class ThreadPool;

    virtual void run() noexcept = 0;

    std::atomic<bool> started_ = false;
    std::atomic<bool> done_ = false;
  };

  // `wake` is called on a pool's thread after each task, and never once the pool has gone.
  ThreadPool(int64_t mostThreads, std::function<void()> wake);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // A task that its owner drops before its turn is never run. Throws IoFailed.
  void add(const std::shared_ptr<Task>& task);

 private:
  struct Shared;
  static void work(const std::shared_ptr<Shared>& shared);

  std::shared_ptr<Shared> shared_;
};

}  // namespace offstage::server
