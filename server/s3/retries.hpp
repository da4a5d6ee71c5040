#pragma once

#include "server/s3/aws_settings.hpp"
#include "server/s3/transport.hpp"

namespace offstage::server {

// Counts the attempts at one request.
class AwsRetries {
 public:
  AwsRetries(const AwsSettings& settings, S3Deadline deadline);

  // If `response` is a passing fault, and attempts and time are left, waits and returns true.
  bool waitAfter(const AwsResponse& response, const std::stop_token& stop = {});

  int attempts() const { return attempts_; }

 private:
  int attempts_ = 1;
  int maxAttempts_;
  std::chrono::milliseconds backoff_{100};
  S3Deadline lastStart_;
};

}  // namespace offstage::server
