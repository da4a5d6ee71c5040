#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "renderer/support/lru_cache.hpp"
#include "server/fetch/byte_room.hpp"
#include "server/s3/s3_client.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// Runs `call`, and reports a failure of S3 as a failure of the store.
void withStoreErrors(std::string_view verb, const std::function<void()>& call);

// Reads the objects of an S3Store. It asks S3 every time, but downloads only what has changed.
class S3Blobs {
 public:
  explicit S3Blobs(S3Client& client) : client_(client) {}

  // Null if there is none. Its version is S3's ETag.
  std::unique_ptr<Blob> open(const std::string& key);

 private:
  struct Content {
    size_t byteSize() const { return bytes.size(); }

    std::string bytes;
    std::string tag;
    std::string s3Tag;
    std::time_t modified = 0;
  };
  class HeldBlob;
  class LargeBlob;

  // Throws NoRoom if `lease` cannot hold the body.
  std::unique_ptr<Blob> openWith(ByteLease& lease, const std::string& key);

  // What is larger is downloaded only when it is read, so that a limit can refuse it first.
  static constexpr int64_t kLargestHeld = 64 << 20;

  S3Client& client_;
  std::mutex mutex_;  // Of `held_`.
  renderer::LruCache<Content> held_{kLargestHeld};
  std::shared_ptr<ByteRoom> room_{new ByteRoom{kLargestHeld}};  // For downloads under way.
};

}  // namespace offstage::server
