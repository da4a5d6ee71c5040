#include "server/s3/retries.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <random>

#include "server/s3/s3_error.hpp"

namespace offstage::server {
namespace {

constexpr std::chrono::milliseconds kLongestBackoff{5000};
constexpr std::chrono::seconds kTimeForRetries{15};

bool isPassingFault(const AwsResponse& response) {
  if (response.status == 0) return response.mayPass;
  if (response.status >= 500) return response.status != 501;
  if (response.status == 408 || response.status == 429) return true;
  if (response.status != 400 && response.status != 409) return false;
  const std::string code = awsErrorCodeOf(response);
  return code == "RequestTimeout" || code == "Throttling" || code == "IDPCommunicationError" ||
         code == "ConditionalRequestConflict" || code == "OperationAborted";
}

}  // namespace

AwsRetries::AwsRetries(const AwsSettings& settings, S3Deadline deadline)
    : maxAttempts_(settings.maxAttempts),
      lastStart_(std::min(deadline, S3Deadline::clock::now() + kTimeForRetries)) {}

bool AwsRetries::waitAfter(const AwsResponse& response, const std::stop_token& stop) {
  if (attempts_ >= maxAttempts_ || !isPassingFault(response)) return false;
  // At random, so that replicas that failed together do not come back together.
  std::random_device random;
  const auto pause = backoff_ * std::uniform_real_distribution(0.5, 1.0)(random);
  if (S3Deadline::clock::now() + pause >= lastStart_) return false;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, pause, [] { return false; });
  if (stop.stop_requested()) return false;
  backoff_ = std::min(backoff_ * 2, kLongestBackoff);
  ++attempts_;
  return true;
}

}  // namespace offstage::server
