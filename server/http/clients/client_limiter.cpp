#include "server/http/clients/client_limiter.hpp"

#include <utility>

#include "protocol/base/assert.hpp"
#include "server/http/clients/client_socket.hpp"

namespace offstage::server {

void ClientLimiter::add(ClientSocket& client) {
  // If all wait for workers, the limit is passed by no more than the queue can hold.
  while (size() >= limits_.maxConnections) {
    ClientSocket* dropped = slowest();
    if (dropped == nullptr) break;
    dropped->close();
    remove(*dropped);
    ++droppedCount_;
  }
  held_.emplace(&client, 0);
}

void ClientLimiter::remove(ClientSocket& client) {
  if (const auto entry = held_.extract(&client)) heldBytes_ -= entry.mapped();
}

void ClientLimiter::setHeldBytes(ClientSocket& client, int64_t bytes) {
  const auto entry = held_.find(&client);
  if (entry == held_.end()) return;
  heldBytes_ += bytes - std::exchange(entry->second, bytes);
  OFFSTAGE_ASSERT(bytes >= 0 && heldBytes_ >= bytes);
  while (bytes > 0 && heldBytes_ > limits_.maxTransferBytes) {
    ClientSocket* dropped = transferToEnd();
    // A body that is alone may have any size that the other limits allow.
    if (dropped == nullptr || held_[dropped] == heldBytes_) break;
    dropped->phase() == ClientSocket::Phase::Uploading ? dropped->refuseUpload() : dropped->close();
    heldBytes_ -= std::exchange(held_[dropped], 0);
    ++droppedCount_;
  }
}

void ClientLimiter::closeIdle() {
  for (const auto& [client, bytes] : held_) client->closeIfIdle();
}

ClientSocket* ClientLimiter::slowest() const {
  ClientSocket* found = nullptr;
  Seconds longest{-1};
  for (const auto& [client, bytes] : held_) {
    const Seconds lag = client->lag();
    if (client->phase() == ClientSocket::Phase::Waiting || lag <= longest) continue;
    found = client;
    longest = lag;
  }
  return found;
}

// The largest that has stalled, or else the largest upload. A response that flows is never cut.
ClientSocket* ClientLimiter::transferToEnd() const {
  constexpr Seconds kStall{1};
  ClientSocket* found = nullptr;
  std::pair<bool, int64_t> worstRank;
  for (const auto& [client, bytes] : held_) {
    if (bytes == 0) continue;
    const std::pair rank(client->lag() > kStall, bytes);
    if (rank > worstRank && (rank.first || client->phase() == ClientSocket::Phase::Uploading)) {
      found = client;
      worstRank = rank;
    }
  }
  return found;
}

}  // namespace offstage::server
