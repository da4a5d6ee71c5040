#pragma once

#include <variant>

#include "protocol/base/error.hpp"
#include "renderer/device/device_choice.hpp"
#include "server/context/usage.hpp"
#include "server/handlers/job.hpp"
#include "server/workers/message.hpp"

namespace offstage::server {

// A worker first sends a Greeting. Then the server sends a Job, and the worker a JobResult, in
// turn.

// The device that a worker opened, or why it could not start.
using Greeting = std::variant<renderer::DeviceInfo, Error>;

struct JobResult {
  Reply reply;
  Usage usage;  // The worker's totals, this job included.
  bool deviceFailed = false;
};

Message toMessage(const Greeting& greeting);
Message toMessage(Job job);
Message toMessage(JobResult result);

// These throw Internal if the message is damaged.
Greeting toGreeting(const Message& message);
Job toJob(Message message);
JobResult toJobResult(Message message);

}  // namespace offstage::server
