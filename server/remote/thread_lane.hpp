#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

namespace offstage::server {

// Runs blocking tasks in order, on threads that exist only while there is work. What hangs in one
// lane holds up no other.
class ThreadLane {
 public:
  // It must own all that it uses: one that is stuck outlives the lane.
  class Task {
   public:
    virtual ~Task() = default;

    bool hasStarted() const { return started_; }
    // From then on, the owner may read what run() wrote.
    bool isDone() const { return done_; }

   private:
    friend class ThreadLane;

    virtual void run() noexcept = 0;

    std::atomic<bool> started_ = false;
    std::atomic<bool> done_ = false;
  };

  // `wake` is called on a lane's thread after each task, and never once the lane has gone.
  ThreadLane(int64_t mostThreads, std::function<void()> wake);
  ThreadLane(const ThreadLane&) = delete;
  ThreadLane& operator=(const ThreadLane&) = delete;
  ~ThreadLane();

  // A task that its owner drops before its turn is never run. Throws IoFailed.
  void add(const std::shared_ptr<Task>& task);

 private:
  struct Shared;
  static void work(const std::shared_ptr<Shared>& shared);

  std::shared_ptr<Shared> shared_;
};

}  // namespace offstage::server
