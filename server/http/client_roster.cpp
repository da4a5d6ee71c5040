#include "server/http/client_roster.hpp"

#include <utility>

#include "server/http/client_socket.hpp"

namespace offstage::server {

void ClientRoster::add(ClientSocket& client) {
  // If all wait for workers, the limit is passed by no more than the queue can hold.
  while (size() >= limits_.maxConnections) {
    ClientSocket* loser = slowest();
    if (loser == nullptr) break;
    loser->close();
    remove(*loser);
    ++shed_;
  }
  held_.emplace(&client, 0);
}

void ClientRoster::remove(ClientSocket& client) {
  if (const auto entry = held_.extract(&client)) heldBytes_ -= entry.mapped();
}

void ClientRoster::hold(ClientSocket& client, int64_t bytes) {
  const auto entry = held_.find(&client);
  if (entry == held_.end()) return;
  heldBytes_ += bytes - std::exchange(entry->second, bytes);
  while (bytes > 0 && heldBytes_ > limits_.maxTransferBytes) {
    ClientSocket* loser = transferToEnd();
    // A body that is alone may have any size that the other limits allow.
    if (loser == nullptr || held_[loser] == heldBytes_) break;
    loser->phase() == ClientSocket::Phase::Sending ? loser->refuseUpload() : loser->close();
    heldBytes_ -= std::exchange(held_[loser], 0);
    ++shed_;
  }
}

void ClientRoster::closeIdle() {
  for (const auto& [client, bytes] : held_) client->closeIfIdle();
}

ClientSocket* ClientRoster::slowest() const {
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
ClientSocket* ClientRoster::transferToEnd() const {
  constexpr Seconds kStall{1};
  ClientSocket* found = nullptr;
  std::pair<bool, int64_t> worst;
  for (const auto& [client, bytes] : held_) {
    if (bytes == 0) continue;
    const std::pair rank(client->lag() > kStall, bytes);
    if (rank > worst && (rank.first || client->phase() == ClientSocket::Phase::Sending)) {
      found = client;
      worst = rank;
    }
  }
  return found;
}

}  // namespace offstage::server
