#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "server/s3/bucket.hpp"
#include "server/s3/s3_location.hpp"

namespace offstage::server {

// Tags here are S3's own ETags, with their quotes.
struct S3Read {
  std::string unlessTag;
  int64_t maxBytes = INT64_MAX;
  S3Deadline deadline = S3Deadline::max();
  std::stop_token stop;                          // Ends the call within a second, with an error.
  std::function<void(int64_t size)> beforeBody;  // As in AwsRequest.
};

struct S3Object {
  enum class Outcome { Read, Unchanged, TooLarge };  // Only the first has bytes.

  Outcome outcome = Outcome::Read;
  std::string bytes;
  int64_t size = 0;  // Unknown if unchanged.
  std::string tag;
  std::time_t modified = 0;
  std::string cacheControl;
  std::string contentEncoding;  // Not undone.
};

struct S3Condition {
  bool onlyIfAbsent = false;
  std::string onlyIfTag;
};

struct S3Entry {
  std::string key;
  int64_t size = 0;
  std::time_t modified = 0;
};

// The objects under one prefix of a bucket, by keys that leave the prefix out. Calls block, and any
// thread may make them. They throw FetchFailed, or AssetForbidden for a key that could lead out. A
// forked process needs a client of its own, or it would share connections.
class S3Client {
 public:
  // Contacts nothing.
  S3Client(S3Location location, AwsSettings settings)
      : location_(std::move(location)), bucket_(location_.bucket, std::move(settings)) {}

  // Both are absent if there is no such key.
  std::optional<S3Object> get(std::string_view key, const S3Read& read = {});
  std::optional<S3Object> head(std::string_view key);

  // Returns the new tag. Absent, with nothing changed, if the condition does not hold.
  std::optional<std::string> put(std::string_view key, std::string_view bytes,
                                 const S3Condition& condition = {});
  void remove(std::string_view key);

  // Every key that starts with `prefix`, from all pages.
  std::vector<S3Entry> list(std::string_view prefix, int pageSize = 1000);

 private:
  AwsRequest requestFor(const char* method, std::string_view key) const;

  const S3Location location_;
  S3Bucket bucket_;
};

}  // namespace offstage::server
