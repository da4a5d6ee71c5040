#pragma once

#include <cstdint>
#include <string>

#include "protocol/base/error.hpp"
#include "renderer/device/device_choice.hpp"
#include "server/context/usage.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// What crosses the socket between the server and a worker. Both are the same binary, so numbers
// travel as they lie in memory. The body is a part of its own, so that it is moved and not copied.
//
// A worker sends one greeting, then one reply for each job.
struct Message {
  struct Header {
    uint64_t tag = 0;
    uint64_t fieldsSize = 0;
    uint64_t bodySize = 0;
    Usage usage;  // The worker's, in a reply.
  };

  // Makes room for the parts that a received header announces.
  void allocate() {
    fields.resize(header.fieldsSize);
    body.resize(header.bodySize);
  }

  Header header;
  std::string fields;  // Strings, each after its length.
  std::string body;
};

Message toMessage(Job job);
Job toJob(Message message);

Message toMessage(Reply reply);
Reply toReply(Message message);

Message greetingOf(const renderer::DeviceInfo& device);
Message greetingOf(const Error& failure);
// Throws DeviceUnavailable if the worker could not start.
renderer::DeviceInfo readGreeting(const Message& message);

}  // namespace offstage::server
