#include "server/s3/s3_location.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kS3Scheme = "s3://";
constexpr size_t kLongestS3Key = 1024;

// S3 itself takes a key as it is, but proxies and servers that keep files resolve these.
bool hasDotSegment(std::string_view key) {
  for (Scanner scanner(key); !scanner.atEnd(); scanner.skip(1)) {
    const std::string_view segment = withoutOuterSpaces(scanner.takeUntil("/\\"));
    if (segment == "." || segment == "..") return true;
  }
  return false;
}

// Old buckets have capitals and underscores too.
bool isBucketName(std::string_view name) {
  const auto allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == '_';
  };
  return !name.empty() && name.front() != '.' && std::ranges::all_of(name, allowed);
}

}  // namespace

std::string S3Location::keyOf(std::string_view key) const {
  const auto refuse = [&](std::string_view flaw) {
    throw Error(ErrorCode::AssetForbidden, fmt::format("the key {} {}", quote(key), flaw));
  };
  if (key.empty()) refuse("is empty");
  if (key.starts_with('/')) refuse("starts with a slash");
  if (key.find('\0') != key.npos) refuse("holds a zero byte");
  if (hasDotSegment(key)) refuse("has a segment that is . or ..");
  if (prefix.size() + key.size() > kLongestS3Key) {
    refuse(fmt::format("is too long: with its prefix, it may have {} bytes", kLongestS3Key));
  }
  return prefix + std::string(key);
}

bool isS3Url(std::string_view text) { return text.starts_with(kS3Scheme); }

S3Location parseS3Url(std::string_view text) {
  Scanner scanner(text);
  const bool hasScheme = scanner.take(kS3Scheme);
  S3Location location{.bucket = std::string(scanner.takeUntil("/"))};
  // Other tools take a key and its secret here, so the text is not repeated.
  if (!hasScheme || !isBucketName(location.bucket)) {
    throw Error(ErrorCode::BadRequest,
                "an S3 location is s3://BUCKET or s3://BUCKET/PREFIX, and a bucket's name holds "
                "only letters, digits and . - _; the server and the keys go in AWS_* variables");
  }
  scanner.skip(1);
  location.prefix = scanner.rest();
  if (!location.prefix.empty() && !location.prefix.ends_with('/')) location.prefix += '/';
  if (hasDotSegment(location.prefix) || ('/' + location.prefix).find("//") != std::string::npos) {
    throw Error(
        ErrorCode::BadRequest,
        fmt::format("the prefix {} has a segment that is empty, . or ..", quote(scanner.rest())));
  }
  return location;
}

}  // namespace offstage::server
