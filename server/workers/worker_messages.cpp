#include "server/workers/worker_messages.hpp"

#include <utility>

#include "server/workers/serialize.hpp"

namespace offstage::server {

Message toMessage(const Greeting& greeting) { return {serialize(greeting)}; }

Message toMessage(JobResult result) {
  std::string body = std::exchange(result.reply.body, {});
  return {serialize(WorkerReport(std::move(result))), std::move(body)};
}

Message toMessage(FileQuestion question) { return {serialize(WorkerReport(std::move(question)))}; }

Message toMessage(const FileAnswer& answer) { return {serialize(answer)}; }

std::string fieldsOfJob(Job& job, const renderer::JobTerms& terms) {
  std::string body = std::exchange(job.body, {});
  std::string fields = serialize(job) + serialize(terms);
  job.body = std::move(body);
  return fields;
}

Greeting toGreeting(const Message& message) { return deserialize<Greeting>(message.fields); }

Assignment toAssignment(Message message) {
  auto assignment = deserialize<Assignment>(message.fields);
  assignment.job.body = std::move(message.body);
  return assignment;
}

WorkerReport toWorkerReport(Message message) {
  auto report = deserialize<WorkerReport>(message.fields);
  if (auto* result = std::get_if<JobResult>(&report)) result->reply.body = std::move(message.body);
  return report;
}

FileAnswer toFileAnswer(const Message& message) { return deserialize<FileAnswer>(message.fields); }

}  // namespace offstage::server
