#include "server/workers/pool/store_jobs.hpp"

#include <boost/asio/steady_timer.hpp>
#include <list>
#include <utility>

#include "server/handlers/routes.hpp"
#include "server/remote/thread_pool.hpp"
#include "server/workers/pool/loop_waker.hpp"
#include "server/workers/pool/worker_limits.hpp"

namespace offstage::server {
namespace {

struct StoreTask final : ThreadPool::Task {
  StoreTask(std::shared_ptr<const Job> asked, std::shared_ptr<Store> target)
      : job(std::move(asked)), store(std::move(target)) {}

  void run() noexcept override {
    const auto start = std::chrono::steady_clock::now();
    reply = runStoreJob(*job, *store);
    time = std::chrono::steady_clock::now() - start;
  }

  std::shared_ptr<const Job> job;
  std::shared_ptr<Store> store;
  Reply reply;
  Seconds time{0};
};

}  // namespace

class StoreJobs::Queue {
 public:
  Queue(boost::asio::io_context& io, std::shared_ptr<Store> store, const PoolSettings& settings)
      : store_(std::move(store)),
        settings_(settings),
        timer_(io),
        waker_(io, [this] { collect(); }),
        threads_(kStoreThreads, [this] { waker_.wake(); }) {}

  void submit(std::shared_ptr<const Job> job, Requester requester) {
    const int64_t size = std::ssize(job->body);
    const int64_t ahead = std::ssize(entries_) - kStoreThreads;
    const bool fits =
        ahead < settings_.maxQueue && (std::ssize(entries_) < settings_.workers || size == 0 ||
                                       size <= settings_.maxQueueBytes - bytes_);
    if (!fits) {
      return requester.done(problemReply(
          queueFullError("the store is busy", std::ssize(entries_), bytes_, settings_)));
    }
    auto task = std::make_shared<StoreTask>(std::move(job), store_);
    try {
      threads_.add(task);
    } catch (const Error& error) {
      return requester.done(problemReply(error));
    }
    entries_.push_back({std::move(task), std::move(requester), Clock::now()});
    bytes_ += size;
    if (!std::exchange(checkScheduled_, true)) scheduleCheck();
  }

  void addTo(PoolStatus& status) const {
    status.storeRequests += std::ssize(entries_);
    status.usage.otherMs += 1000 * timeSpent_.count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::shared_ptr<StoreTask> task;
    Requester requester;
    Clock::time_point since;  // Its arrival, and then its start.
    bool started = false;
  };
  using Entries = std::list<Entry>;

  void collect() {
    for (auto next = entries_.begin(); next != entries_.end();) {
      const auto entry = next++;
      if (!entry->task->isDone()) continue;
      timeSpent_ += entry->task->time;
      finish(entry, std::move(entry->task->reply));
    }
  }

  void scheduleCheck() {
    timer_.expires_after(kCheckInterval);
    timer_.async_wait([this](const boost::system::error_code& cancelled) {
      if (cancelled) return;
      collect();
      for (auto next = entries_.begin(); next != entries_.end();) check(next++);
      checkScheduled_ = !entries_.empty();
      if (checkScheduled_) scheduleCheck();
    });
  }

  // A call cannot be interrupted, so one that is given up may still take effect.
  void check(Entries::iterator entry) {
    if (!entry->started && entry->task->hasStarted()) {
      entry->started = true;
      entry->since = Clock::now();
    }
    const Seconds time = Clock::now() - entry->since;
    if (time > settings_.deadline) return finish(entry, problemReply(deadlineError(settings_)));
    if (entry->started) return;
    if (entry->requester.hasLeft()) return finish(entry, std::nullopt);
    if (time > settings_.queueTimeout) finish(entry, problemReply(queueTimeoutError(settings_)));
  }

  void finish(Entries::iterator entry, std::optional<Reply> reply) {
    bytes_ -= std::ssize(entry->task->job->body);
    entry->requester.done(std::move(reply));
    entries_.erase(entry);
  }

  std::shared_ptr<Store> store_;
  const PoolSettings& settings_;
  Entries entries_;
  int64_t bytes_ = 0;
  Seconds timeSpent_{0};
  boost::asio::steady_timer timer_;
  bool checkScheduled_ = false;
  LoopWaker waker_;
  ThreadPool threads_;
};

StoreJobs::StoreJobs(boost::asio::io_context& io, std::shared_ptr<Store> store,
                     const PoolSettings& settings)
    : reads_(std::make_unique<Queue>(io, store, settings)),
      writes_(std::make_unique<Queue>(io, std::move(store), settings)) {}

StoreJobs::~StoreJobs() = default;

void StoreJobs::submit(std::shared_ptr<const Job> job, Requester requester) {
  Queue& queue = allRoutes()[job->route].method == "GET" ? *reads_ : *writes_;
  queue.submit(std::move(job), std::move(requester));
}

void StoreJobs::addTo(PoolStatus& status) const {
  reads_->addTo(status);
  writes_->addTo(status);
}

}  // namespace offstage::server
