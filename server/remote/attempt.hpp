#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "renderer/support/digest.hpp"
#include "server/remote/origin.hpp"
#include "server/remote/thread_pool.hpp"

namespace offstage::server {

// A downloaded file. Its bytes count against the ByteRoom for as long as it exists.
struct RemoteBody {
  std::string bytes;
  renderer::Digest digest;
  ByteLease lease;
};

// A remote file as its origin last gave it.
struct OriginCopy {
  size_t byteSize() const {
    return body->bytes.size() + version.url.size() + version.entityTag.size();
  }

  std::shared_ptr<const RemoteBody> body;
  OriginVersion version;
  std::chrono::steady_clock::time_point checked;  // When the origin was asked.
};

// One try at reading a file from its origin, on a thread of that origin's pool.
class Attempt final : public ThreadPool::Task {
 public:
  // If no member is set, the origin has no such file.
  struct Result {
    std::optional<OriginCopy> copy;
    bool unchanged = false;
    std::optional<Error> error;
    std::optional<NoRoom> noRoom;
  };

  // `known` may be null.
  Attempt(std::shared_ptr<Origin> origin, RemoteFile file, std::shared_ptr<const OriginCopy> known,
          int64_t maxBytes, ByteLease lease)
      : origin_(std::move(origin)),
        file_(std::move(file)),
        known_(std::move(known)),
        maxBytes_(maxBytes),
        lease_(std::move(lease)) {}

  void stop() { stop_.request_stop(); }
  Result takeResult() { return std::move(result_); }

 private:
  void run() noexcept override;
  Result read();

  std::shared_ptr<Origin> origin_;
  RemoteFile file_;
  std::shared_ptr<const OriginCopy> known_;
  int64_t maxBytes_;
  ByteLease lease_;
  std::stop_source stop_;
  Result result_;
};

}  // namespace offstage::server
