#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/base/error.hpp"
#include "renderer/device/device_choice.hpp"
#include "renderer/engine.hpp"
#include "server/context/usage.hpp"
#include "server/handlers/job.hpp"
#include "server/remote/supply.hpp"
#include "server/workers/message.hpp"

namespace offstage::server {

// A worker first sends a Greeting. Then the server sends an Assignment, and the worker a JobResult,
// in turn. Between those two, the worker may send FileQuestions, each of which gets a FileAnswer.

// The device that a worker opened, or why it could not start.
using Greeting = std::variant<renderer::DeviceInfo, Error>;

struct Assignment {
  Job job;
  renderer::JobTerms terms;
};

struct FileQuestion {
  RemoteFile file;
  bool wantsBytes = false;  // As the answer's body.
  std::vector<ExpectedFile> expected;
};

struct FileAnswer {
  bool isHere = false;  // If not, the job is to leave the worker and wait.
  std::optional<FoundFile> found;
  std::optional<Error> error;
};

struct JobResult {
  enum class Ending { Answered, WaitsForFile, NotQuick };

  Reply reply;
  Usage usage;  // The worker's totals, this job included.
  bool deviceFailed = false;
  Ending ending = Ending::Answered;
};

using WorkerReport = std::variant<JobResult, FileQuestion>;

Message toMessage(const Greeting& greeting);
Message toMessage(JobResult result);
Message toMessage(FileQuestion question);
Message toMessage(const FileAnswer& answer);
// The fields of an Assignment, to be sent with the job's body. `job` is left unchanged.
std::string fieldsOfJob(Job& job, const renderer::JobTerms& terms);

// These throw Internal if the message is damaged.
Greeting toGreeting(const Message& message);
Assignment toAssignment(Message message);
WorkerReport toWorkerReport(Message message);
FileAnswer toFileAnswer(const Message& message);

}  // namespace offstage::server
