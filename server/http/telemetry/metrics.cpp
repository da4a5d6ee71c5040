#include "server/http/telemetry/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <map>
#include <tuple>
#include <vector>

#include "renderer/timed_stages.hpp"

namespace offstage::server {
namespace {

using prometheus::MetricFamily;
using prometheus::MetricType;

// Values that are kept elsewhere, and only read for a scrape.
class Readings {
 public:
  explicit Readings(std::vector<MetricFamily> families) : families_(std::move(families)) {}

  Readings& family(const std::string& name, const char* help) {
    const MetricType type = name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge;
    families_.push_back({"offstage_" + name, help, type});
    return *this;
  }

  void add(double value, std::vector<prometheus::ClientMetric::Label> labels = {}) {
    families_.back().metric.push_back(
        {.label = std::move(labels), .counter = {value}, .gauge = {value}});
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<MetricFamily> families_;
};

void readWorkers(Readings& readings, const PoolStatus& pool) {
  readings.family("queue_depth", "Requests that wait for a worker").add(pool.queued);
  readings.family("queue_bytes", "Bytes in their bodies").add(pool.queuedBytes);
  readings.family("workers", "Workers that are running").add(pool.running);
  readings.family("workers_busy", "Workers that have a job").add(pool.busy);
  readings.family("workers_resident_bytes", "Memory of all workers").add(pool.residentBytes);
  readings.family("worker_restarts_total", "Workers that were replaced");
  for (size_t i = 0; i < pool.restarts.size(); ++i) {
    readings.add(pool.restarts[i], {{"reason", kWorkerEndingNames[i]}});
  }
}

void readWaiting(Readings& readings, const PoolStatus& pool) {
  readings.family("fetch_waiting", "Requests that wait for a remote file").add(pool.parked);
  readings.family("fetch_bytes", "Remote files in memory").add(pool.downloads.heldBytes);
  readings.family("fetches_total", "Remote files that renders needed");
  for (size_t i = 0; i < kDownloadOutcomeNames.size(); ++i) {
    readings.add(pool.downloads.outcomes[i], {{"outcome", kDownloadOutcomeNames[i]}});
  }
  readings.family("store_requests", "Requests that are with the store").add(pool.storeRequests);
}

void readUsage(Readings& readings, const PoolStatus& pool) {
  readings.family("stage_seconds_total", "Time in the queue, and in each stage of rendering")
      .add(pool.secondsInQueue, {{"stage", "queue"}});
  for (const renderer::TimedStage& stage : renderer::kTimedStages) {
    readings.add(pool.usage.ms.*stage.ms / 1000, {{"stage", stage.name}});
  }
  readings.add(pool.usage.otherMs / 1000, {{"stage", "other"}});
  const auto addCaches = [&](int64_t renderer::CacheCounts::* count) {
    for (size_t i = 0; i < kCacheNames.size(); ++i) {
      readings.add(pool.usage.caches[i].*count, {{"cache", kCacheNames[i]}});
    }
  };
  readings.family("cache_hits_total", "Lookups that a worker's cache answered");
  addCaches(&renderer::CacheCounts::hits);
  readings.family("cache_misses_total", "Lookups that it did not");
  addCaches(&renderer::CacheCounts::misses);
}

}  // namespace

struct Metrics::Requests {
  struct Series {
    prometheus::Counter* count;
    prometheus::Histogram* time;
  };

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& counts = prometheus::BuildCounter()
                                                        .Name("offstage_requests_total")
                                                        .Help("Requests, by status code")
                                                        .Register(registry);
  prometheus::Family<prometheus::Histogram>& times =
      prometheus::BuildHistogram()
          .Name("offstage_request_duration_seconds")
          .Help("From the first byte of a request until its response is ready")
          .Register(registry);
  // Finding a series by its labels would allocate for each request.
  std::map<std::tuple<std::string_view, std::string_view, int>, Series> series;
};

Metrics::Metrics() : requests_(std::make_unique<Requests>()) {}

Metrics::~Metrics() = default;

void Metrics::countRequest(std::string_view method, std::string_view route, int status,
                           double seconds) {
  const auto [entry, isNew] = requests_->series.try_emplace({method, route, status});
  Requests::Series& series = entry->second;
  if (isNew) {
    const prometheus::Histogram::BucketBoundaries buckets{
        0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30};
    prometheus::Labels labels{{"method", std::string(method)}, {"route", std::string(route)}};
    series.time = &requests_->times.Add(labels, buckets);
    labels["code"] = std::to_string(status);
    series.count = &requests_->counts.Add(labels);
  }
  series.count->Increment();
  series.time->Observe(seconds);
}

std::string Metrics::text(const PoolStatus& pool, const ClientLimiter& clients) const {
  Readings readings(requests_->registry.Collect());
  readWorkers(readings, pool);
  readWaiting(readings, pool);
  readUsage(readings, pool);
  readings.family("connections", "Open connections").add(clients.size());
  readings.family("transfer_bytes", "Bytes in unfinished bodies").add(clients.heldBytes());
  readings.family("clients_shed_total", "Clients dropped to make room").add(clients.droppedCount());
  return readings.text();
}

}  // namespace offstage::server
