#include "server/workers/worker_messages.hpp"

#include <utility>

#include "server/workers/serialize.hpp"

namespace offstage::server {

Message toMessage(const Greeting& greeting) { return {serialize(greeting)}; }

Message toMessage(Job job) {
  std::string body = std::exchange(job.body, {});
  return {serialize(job), std::move(body)};
}

Message toMessage(JobResult result) {
  std::string body = std::exchange(result.reply.body, {});
  return {serialize(result), std::move(body)};
}

Greeting toGreeting(const Message& message) { return deserialize<Greeting>(message.fields); }

Job toJob(Message message) {
  auto job = deserialize<Job>(message.fields);
  job.body = std::move(message.body);
  return job;
}

JobResult toJobResult(Message message) {
  auto result = deserialize<JobResult>(message.fields);
  result.reply.body = std::move(message.body);
  return result;
}

}  // namespace offstage::server
