#pragma once

#include <string>
#include <string_view>

#include "protocol/base/error.hpp"
#include "server/s3/transport.hpp"

namespace offstage::server {

// A FetchFailed whose detail is only the cause, as in "S3 answered 403 AccessDenied". `status` is
// what S3 answered, or zero.
Error s3Error(std::string cause, int status);

// The Code in an error's XML, or empty. The rest is never read: it may repeat the request's keys.
std::string awsErrorCodeOf(const AwsResponse& response);

// "SERVICE answered 503 SlowDown", or why it did not answer.
std::string describeAnswer(std::string_view service, const AwsResponse& response);

}  // namespace offstage::server
