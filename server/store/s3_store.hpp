#pragma once

#include <atomic>
#include <chrono>

#include "server/s3/s3_client.hpp"
#include "server/store/s3_blobs.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// A store under a prefix of a bucket. Its tags are a DiskStore's, so they survive a move; S3's own
// ETags serve only to make a check and a change one step.
//
// Many servers ignore a condition on DELETE, but not on PUT. So a conditional removal writes an
// empty object, which counts as absent, and no empty blob can be stored.
class S3Store : public Store {
 public:
  S3Store(S3Location location, AwsSettings settings)
      : client_(std::move(location), std::move(settings)) {}

  std::optional<Written> put(const BlobKey& key, std::string_view bytes,
                             const Expected& expected = {}) override;
  std::unique_ptr<Blob> open(const BlobKey& key) const override;
  bool remove(const BlobKey& key, const Expected& expected = {}) override;
  std::vector<StoreEntry> list(Collection collection, std::string_view prefix) const override;
  void checkFormat() const override { hasFormatFile(); }

 private:
  using Clock = std::chrono::steady_clock;

  bool hasFormatFile() const;
  void checkFormatIfDue() const;
  void checkConditionsWork();
  bool create(const std::string& path, std::string_view bytes);
  bool createOrReplace(const std::string& path, std::string_view bytes);
  bool replace(const std::string& path, std::string_view bytes, const std::string& tag);

  mutable S3Client client_;
  mutable S3Blobs blobs_{client_};
  mutable std::atomic<Clock::time_point> formatDue_{};
  std::atomic<bool> conditionsWork_ = false;
};

}  // namespace offstage::server
