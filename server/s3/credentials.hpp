#pragma once

#include <ctime>
#include <mutex>

#include "server/s3/aws_settings.hpp"
#include "server/s3/transport.hpp"

namespace offstage::server {

// The keys that sign requests: those of the settings, or else temporary ones, which it gets at
// first use and again before they expire. Any thread may call it.
class AwsCredentials {
 public:
  AwsCredentials(const AwsSettings& settings, AwsTransport& transport)
      : settings_(settings), transport_(transport) {}

  // Throws FetchFailed.
  AwsKeys current(S3Deadline deadline);

  // For keys that S3 has refused. Returns whether current() may now give others.
  bool discard(const AwsKeys& refused);

 private:
  struct Grant {
    AwsKeys keys;
    std::time_t expires = 0;
    std::time_t renewAt = 0;
  };

  bool areTemporary() const;
  Grant held();
  void hold(const Grant& grant);
  Grant assumeRole(S3Deadline deadline);
  Grant askContainer(S3Deadline deadline);
  AwsResponse ask(std::string_view service, const AwsRequest& request, S3Deadline deadline);
  static Grant checked(std::string_view service, AwsKeys keys, const std::string& expiration);

  const AwsSettings& settings_;
  AwsTransport& transport_;
  std::timed_mutex renewing_;
  std::mutex mutex_;  // Of `grant_`.
  Grant grant_;
};

}  // namespace offstage::server
