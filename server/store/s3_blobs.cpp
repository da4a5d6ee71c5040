#include "server/store/s3_blobs.hpp"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "protocol/base/blame.hpp"
#include "server/store/durable_files.hpp"

namespace offstage::server {
namespace {

// Files of this size take no room, so templates and icons never wait behind photos.
constexpr int64_t kSmallStoredBytes = 256 << 10;
constexpr std::chrono::milliseconds kPauseForRoom{10};

}  // namespace

void withStoreErrors(std::string_view verb, const std::function<void()>& call) {
  amendErrors(call, [&](Error& error) {
    if (error.code != ErrorCode::FetchFailed) return;
    error = Error(ErrorCode::IoFailed,
                  fmt::format("cannot {} the store (--store): {}", verb, error.detail));
  });
}

class S3Blobs::HeldBlob : public Blob {
 public:
  HeldBlob(std::shared_ptr<const Content> content, std::time_t modified)
      : content_(std::move(content)), modified_(modified) {}

  int64_t size() const override { return std::ssize(content_->bytes); }
  std::optional<Version> version() const override { return Version{content_->s3Tag}; }
  std::string tag() const override { return content_->tag; }
  std::time_t modified() const override { return modified_; }
  std::string read() const override { return content_->bytes; }

 private:
  std::shared_ptr<const Content> content_;
  std::time_t modified_;
};

// S3 cannot hold a content open, so this one fails if it has been replaced.
class S3Blobs::LargeBlob : public Blob {
 public:
  LargeBlob(S3Client& client, std::string key, S3Object head)
      : client_(client), key_(std::move(key)), head_(std::move(head)) {}

  int64_t size() const override { return head_.size; }
  std::optional<Version> version() const override { return Version{head_.tag}; }
  std::string tag() const override { return tagOfContent(bytes()); }
  std::time_t modified() const override { return head_.modified; }
  std::string read() const override { return bytes(); }

 private:
  const std::string& bytes() const {
    if (!whole_) withStoreErrors("read", [&] { whole_ = client_.get(key_); });
    if (whole_ && whole_->tag == head_.tag) return whole_->bytes;
    throw Error(ErrorCode::IoFailed,
                fmt::format("{} changed in the store while it was read; try again", quote(key_)));
  }

  S3Client& client_;
  std::string key_;
  S3Object head_;
  mutable std::optional<S3Object> whole_;
};

// It waits for room between requests, as S3 would hang up on a reader that pauses. By then another
// thread may have got the file.
std::unique_ptr<Blob> S3Blobs::open(const std::string& key) {
  for (ByteLease lease(room_);;) {
    try {
      return openWith(lease, key);
    } catch (const NoRoom& lack) {
      lease.holdExactly(0);  // Or two threads could each wait for what the other holds.
      while (!lease.tryToHold(lack.wanted)) std::this_thread::sleep_for(kPauseForRoom);
    }
  }
}

std::unique_ptr<Blob> S3Blobs::openWith(ByteLease& lease, const std::string& key) {
  const renderer::Digest digest = renderer::digestOfBytes(key);
  std::unique_lock lock(mutex_);
  std::shared_ptr<const Content> content = held_.find(digest);
  lock.unlock();

  const auto takeRoom = [&](int64_t size) {
    if (size > kSmallStoredBytes) lease.holdExactly(size);
  };
  std::optional<S3Object> object;
  withStoreErrors("read", [&] {
    object = client_.get(key, {.unlessTag = content ? content->s3Tag : "",
                               .maxBytes = kLargestHeld,
                               .beforeBody = takeRoom});
  });
  if (!object) return nullptr;
  if (object->tag.empty() && object->outcome != S3Object::Outcome::Unchanged) {
    throw Error(ErrorCode::IoFailed, "cannot read the store (--store): S3 answered with no ETag");
  }
  if (object->outcome == S3Object::Outcome::TooLarge) {
    return std::make_unique<LargeBlob>(client_, key, std::move(*object));
  }
  if (object->outcome == S3Object::Outcome::Read) {
    std::string tag = tagOfContent(object->bytes);
    lock.lock();
    held_.erase(digest);
    content = held_.get(digest, [&] {
      return Content{std::move(object->bytes), std::move(tag), object->tag, object->modified};
    });
  }
  if (!content || content->bytes.empty()) return nullptr;
  // The same bytes may have been written again since.
  return std::make_unique<HeldBlob>(content, std::max(content->modified, object->modified));
}

}  // namespace offstage::server
