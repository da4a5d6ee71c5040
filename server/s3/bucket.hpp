#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "server/s3/aws_settings.hpp"
#include "server/s3/credentials.hpp"
#include "server/s3/transport.hpp"

namespace offstage::server {

// Where a bucket's keys start, with a slash at its end.
std::string bucketUrl(const AwsSettings& settings, std::string_view bucket,
                      std::string_view region);

// Gets a request through to a bucket: signs it, and repeats it after a passing fault, with new
// credentials, or in the bucket's own region. Any thread may call it.
class S3Bucket {
 public:
  S3Bucket(std::string name, AwsSettings settings)
      : name_(std::move(name)), settings_(std::move(settings)) {}

  // The request's `url` is what follows bucketUrl(). Returns a success, a 304, a 412, or the 404 of
  // a missing key, and throws FetchFailed for all else.
  AwsResponse send(const AwsRequest& request, S3Deadline deadline);

 private:
  std::string region();
  bool moveToRegionIn(const AwsResponse& response, std::string_view tried);

  const std::string name_;
  const AwsSettings settings_;
  AwsTransport transport_{settings_.caBundle};
  AwsCredentials credentials_{settings_, transport_};
  std::mutex mutex_;  // Of `region_`.
  std::string region_ = settings_.region;
};

}  // namespace offstage::server
