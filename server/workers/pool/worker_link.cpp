#include "server/workers/pool/worker_link.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <boost/asio/read.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <cstdlib>
#include <cstring>

#include "protocol/base/error.hpp"
#include "server/workers/resident_memory.hpp"

namespace offstage::server {

namespace asio = boost::asio;

namespace {

// Asio's transfer_all, without its cap of 64 KiB for each system call.
struct TransferWhole {
  size_t operator()(const boost::system::error_code& failure, size_t /*done*/) const {
    return failure ? 0 : SIZE_MAX;
  }
};

}  // namespace

WorkerLink::WorkerLink(asio::io_context& io, const std::vector<std::string>& arguments)
    : socket_(io), deadline_(io) {
  SocketPair ends = makeSocketPair();
  socket_.assign(asio::local::stream_protocol(), ends.parent.release());
  process_.emplace(arguments, ends.child);
  const std::string path = fmt::format("/proc/{}/statm", process_->id());
  if (!memoryFile_.emplace(::open(path.c_str(), O_RDONLY | O_CLOEXEC)).valid()) {
    throw Error(ErrorCode::IoFailed, fmt::format("cannot open {}: {}", path, std::strerror(errno)));
  }
}

void WorkerLink::send(std::string fields, std::shared_ptr<const std::string> body) {
  const std::string_view bytes = body ? *body : std::string_view();
  const auto owned = std::make_shared<const Outgoing>(
      Outgoing{{fields.size(), bytes.size()}, std::move(fields), std::move(body)});
  unanswered_ = true;
  delivered_ = false;
  const std::array<asio::const_buffer, 3> parts{asio::buffer(&owned->header, sizeof(owned->header)),
                                                asio::buffer(owned->fields), asio::buffer(bytes)};
  asio::async_write(socket_, parts, TransferWhole(),
                    [self = shared_from_this(), owned](const boost::system::error_code& failure,
                                                       size_t /*sent*/) {
                      self->delivered_ = !failure;
                      if (failure) self->process_->kill();
                    });
}

asio::awaitable<std::optional<Message>> WorkerLink::receive() {
  Message::Header header;
  Message message;
  boost::system::error_code failure;
  auto token = asio::redirect_error(asio::use_awaitable, failure);
  co_await asio::async_read(socket_, asio::buffer(&header, sizeof(header)), token);
  if (!failure) {
    message = Message::sizedFor(header);
    const std::array<asio::mutable_buffer, 2> parts{asio::buffer(message.fields),
                                                    asio::buffer(message.body)};
    co_await asio::async_read(socket_, parts, TransferWhole(), token);
  }
  deadline_.expires_at(asio::steady_timer::time_point::max());
  // The kernel resets a socket whose other end was closed with bytes unread.
  if (failure == asio::error::connection_reset) delivered_ = false;
  if (!failure) unanswered_ = false;
  // A process that was killed just as it answered must not be given another job.
  if (failure || stopped()) co_return std::nullopt;
  co_return message;
}

void WorkerLink::expectMessageWithin(Seconds time) {
  deadline_.expires_after(std::chrono::duration_cast<asio::steady_timer::duration>(time));
  deadline_.async_wait([self = shared_from_this()](const boost::system::error_code& /*cancelled*/) {
    // The expiry decides, because a wait that has just ended can no longer be cancelled.
    if (self->deadline_.expiry() > asio::steady_timer::clock_type::now()) return;
    self->stop(WorkerEnding::Deadline);
  });
}

void WorkerLink::stop(WorkerEnding reason) {
  if (!stopped()) stoppedFor_ = reason;
  process_->kill();
}

int64_t WorkerLink::residentBytes() const { return residentBytesIn(memoryFile_->get()); }

}  // namespace offstage::server
