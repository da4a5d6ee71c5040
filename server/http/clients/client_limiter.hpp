#pragma once

#include <cstdint>
#include <unordered_map>

namespace offstage::server {

class ClientSocket;

struct ClientLimits {
  int64_t maxConnections = 4096;
  int64_t maxTransferBytes = 256 << 20;  // In bodies on their way in or out.
};

// Shares connections and memory among clients. When either runs out, the slowest clients lose
// theirs, so that they cannot keep anyone else from being served.
class ClientLimiter {
 public:
  explicit ClientLimiter(const ClientLimits& limits) : limits_(limits) {}

  // May close another client.
  void add(ClientSocket& client);
  void remove(ClientSocket& client);
  // Says how large the client's unfinished body is now. May end its transfer, or those of others.
  void setHeldBytes(ClientSocket& client, int64_t bytes);
  void closeIdle();

  int64_t size() const { return std::ssize(held_); }
  int64_t heldBytes() const { return heldBytes_; }
  int64_t droppedCount() const { return droppedCount_; }

 private:
  ClientSocket* slowest() const;
  ClientSocket* transferToEnd() const;

  ClientLimits limits_;
  // The bytes of each client's unfinished body.
  std::unordered_map<ClientSocket*, int64_t> held_;
  int64_t heldBytes_ = 0;
  int64_t droppedCount_ = 0;
};

}  // namespace offstage::server
