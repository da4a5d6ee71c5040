#include "server/workers/message_socket.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <span>

namespace offstage::server {
namespace {

using MessageParts = std::span<iovec>;

// Repeats sendmsg or recvmsg until all parts have crossed.
template <typename Call>
bool transferParts(MessageParts parts, Call call) {
  for (size_t done = 0;;) {
    for (; !parts.empty() && done >= parts.front().iov_len; parts = parts.subspan(1)) {
      done -= parts.front().iov_len;
    }
    if (parts.empty()) return true;
    parts.front() = {static_cast<char*>(parts.front().iov_base) + done,
                     parts.front().iov_len - done};
    msghdr header{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
    const ssize_t count = call(&header);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    done = count < 0 ? 0 : count;
  }
}

iovec partOf(const std::string& bytes) {
  return {const_cast<char*>(bytes.data()), bytes.size()};  // An iovec has no constant form.
}

}  // namespace

bool sendMessage(int socket, const Message& message) {
  Message::Header header = message.header();
  std::array parts{iovec{&header, sizeof(header)}, partOf(message.fields), partOf(message.body)};
  return transferParts(parts, [=](msghdr* some) { return ::sendmsg(socket, some, MSG_NOSIGNAL); });
}

std::optional<Message> receiveMessage(int socket) {
  const auto receive = [=](msghdr* some) { return ::recvmsg(socket, some, MSG_WAITALL); };
  Message::Header header;
  iovec headerPart{&header, sizeof(header)};
  if (!transferParts({&headerPart, 1}, receive)) return std::nullopt;
  Message message = Message::sizedFor(header);
  std::array parts{partOf(message.fields), partOf(message.body)};
  if (!transferParts(parts, receive)) return std::nullopt;
  return message;
}

}  // namespace offstage::server
