#pragma once

#include <string>
#include <string_view>

namespace offstage::server {

struct S3Location {
  // The object's whole key. Throws AssetForbidden if a server could take `key` to lead out of the
  // prefix.
  std::string keyOf(std::string_view key) const;

  std::string bucket;
  std::string prefix;  // Empty, or ends in a slash: "a" must not reach "ab/c".
};

bool isS3Url(std::string_view text);

// Reads s3://BUCKET or s3://BUCKET/PREFIX. Throws BadRequest.
S3Location parseS3Url(std::string_view text);

}  // namespace offstage::server
