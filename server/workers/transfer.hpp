#pragma once

#include <array>
#include <boost/asio/buffer.hpp>
#include <boost/system/error_code.hpp>
#include <cstdint>

#include "server/workers/message.hpp"

namespace offstage::server {

// Asio's transfer_all, without its cap of 64 KiB for each system call.
struct TransferWhole {
  size_t operator()(const boost::system::error_code& failure, size_t /*done*/) const {
    return failure ? 0 : SIZE_MAX;
  }
};

inline std::array<boost::asio::const_buffer, 3> buffersOf(const Message& message) {
  return {boost::asio::buffer(&message.header, sizeof(message.header)),
          boost::asio::buffer(message.fields), boost::asio::buffer(message.body)};
}

inline boost::asio::mutable_buffer headerBufferOf(Message& message) {
  return {&message.header, sizeof(message.header)};
}

inline std::array<boost::asio::mutable_buffer, 2> partBuffersOf(Message& message) {
  return {boost::asio::buffer(message.fields), boost::asio::buffer(message.body)};
}

}  // namespace offstage::server
