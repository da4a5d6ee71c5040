#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "server/s3/aws_settings.hpp"
#include "server/s3/transport.hpp"

namespace offstage::server {

// Escapes all but A-Z a-z 0-9 - . _ ~, and the letters of `kept`.
std::string awsEncoded(std::string_view text, std::string_view kept = {});

// Adds the headers of AWS Signature Version 4, for S3. The URL's path and query must be encoded by
// awsEncoded, and the query sorted. libcurl can sign too, but that of Debian 12 gets queries wrong.
void signForS3(AwsRequest& request, const AwsKeys& keys, std::string_view region, std::time_t now);

}  // namespace offstage::server
