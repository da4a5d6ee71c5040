#include "server/s3/bucket.hpp"

#include <fmt/core.h>

#include "server/s3/retries.hpp"
#include "server/s3/s3_error.hpp"
#include "server/s3/signature.hpp"

namespace offstage::server {
namespace {

// The answer to HEAD has no body to say why.
bool refusesOldKeys(const AwsRequest& request, const AwsResponse& response) {
  if (response.status != 400 && response.status != 403) return false;
  const std::string code = awsErrorCodeOf(response);
  return request.method == "HEAD" || code == "ExpiredToken" || code == "InvalidToken" ||
         code == "InvalidTokenId" || code == "TokenRefreshRequired" || code == "InvalidAccessKeyId";
}

bool isAnswerAboutKey(const AwsResponse& response) {
  if (response.status == 404) return awsErrorCodeOf(response) != "NoSuchBucket";
  return response.succeeded() || response.status == 304 || response.status == 412;
}

std::string_view adviceAbout(const AwsResponse& response, const AwsKeys& keys) {
  const std::string code = awsErrorCodeOf(response);
  if (response.status == 403 && keys.keyId.empty()) {
    return "; no AWS_* variable gives credentials, and profiles in ~/.aws are not read";
  }
  if (code == "AccessDenied") return "; without s3:ListBucket, a missing key gives this too";
  if (code == "SignatureDoesNotMatch") return "; check AWS_SECRET_ACCESS_KEY";
  if (code == "InvalidAccessKeyId") return "; check AWS_ACCESS_KEY_ID and AWS_ENDPOINT_URL";
  if (code == "ExpiredToken") return "; AWS_SESSION_TOKEN is too old";
  if (code == "RequestTimeTooSkewed") return "; check this machine's clock";
  if (code == "AuthorizationHeaderMalformed" || response.status == 301) return "; check AWS_REGION";
  return {};
}

}  // namespace

std::string bucketUrl(const AwsSettings& settings, std::string_view bucket,
                      std::string_view region) {
  if (!settings.s3Endpoint.empty()) return fmt::format("{}/{}/", settings.s3Endpoint, bucket);
  // Amazon's certificates cover no name with a further dot.
  const bool fitsInHost =
      bucket.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == bucket.npos;
  return fitsInHost ? awsEndpoint(fmt::format("{}.s3", bucket), region) + '/'
                    : fmt::format("{}/{}/", awsEndpoint("s3", region), bucket);
}

AwsResponse S3Bucket::send(const AwsRequest& request, S3Deadline deadline) {
  AwsRetries retries(settings_, deadline);
  bool hasMoved = false;
  bool hasRenewed = false;
  for (;;) {
    const AwsKeys keys = credentials_.current(deadline);
    const std::string tried = region();
    AwsRequest whole = request;
    whole.url = bucketUrl(settings_, name_, tried) + request.url;
    if (!keys.keyId.empty()) signForS3(whole, keys, tried, std::time(nullptr));
    AwsResponse response = transport_.send(whole, deadline);

    if (isAnswerAboutKey(response)) return response;
    if (!hasMoved && moveToRegionIn(response, tried)) {
      hasMoved = true;
    } else if (!hasRenewed && refusesOldKeys(request, response) && credentials_.discard(keys)) {
      hasRenewed = true;
    } else if (!retries.waitAfter(response, request.stop)) {
      const int attempts = retries.attempts();
      throw s3Error(fmt::format("{}{}{}", describeAnswer("S3", response),
                                attempts > 1 ? fmt::format(", after {} attempts", attempts) : "",
                                adviceAbout(response, keys)),
                    response.status);
    }
  }
}

std::string S3Bucket::region() {
  const std::scoped_lock lock(mutex_);
  return region_;
}

bool S3Bucket::moveToRegionIn(const AwsResponse& response, std::string_view tried) {
  const std::string named = response.header("x-amz-bucket-region");
  if (named == tried || !isAwsRegion(named)) return false;
  const std::scoped_lock lock(mutex_);
  region_ = named;
  return true;
}

}  // namespace offstage::server
