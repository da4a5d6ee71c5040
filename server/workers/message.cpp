#include "server/workers/message.hpp"

#include <cstring>
#include <string_view>

namespace offstage::server {
namespace {

constexpr uint64_t kFailedGreeting = 0;
constexpr uint64_t kReadyGreeting = 1;

void putField(std::string& fields, std::string_view text) {
  const size_t size = text.size();
  fields.append(reinterpret_cast<const char*>(&size), sizeof(size)).append(text);
}

void putFields(std::string& fields, const NamedValues& values) {
  for (const auto& [name, value] : values) {
    putField(fields, name);
    putField(fields, value);
  }
}

class FieldReader {
 public:
  explicit FieldReader(std::string_view fields) : rest_(fields) {}

  std::string next() {
    size_t size = 0;
    std::memcpy(&size, take(sizeof(size)).data(), sizeof(size));
    return std::string(take(size));
  }

  NamedValues remainingPairs() {
    NamedValues values;
    while (!rest_.empty()) {
      std::string name = next();
      values.emplace_back(std::move(name), next());
    }
    return values;
  }

 private:
  std::string_view take(size_t size) {
    if (size > rest_.size()) throw Error(ErrorCode::Internal, "a worker's message is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

Message messageOf(uint64_t tag, std::string fields, std::string body) {
  const Message::Header header{tag, fields.size(), body.size()};
  return {header, std::move(fields), std::move(body)};
}

}  // namespace

Message toMessage(Job job) {
  std::string fields;
  putField(fields, job.name);
  putField(fields, job.contentType);
  putField(fields, job.ifNoneMatch);
  putFields(fields, job.query);
  return messageOf(static_cast<uint64_t>(job.kind), std::move(fields), std::move(job.body));
}

Job toJob(Message message) {
  FieldReader fields(message.fields);
  Job job{.kind = static_cast<JobKind>(message.header.tag), .body = std::move(message.body)};
  job.name = fields.next();
  job.contentType = fields.next();
  job.ifNoneMatch = fields.next();
  job.query = fields.remainingPairs();
  return job;
}

Message toMessage(Reply reply) {
  std::string fields;
  putFields(fields, reply.headers);
  return messageOf(reply.status, std::move(fields), std::move(reply.body));
}

Reply toReply(Message message) {
  return {static_cast<int>(message.header.tag), FieldReader(message.fields).remainingPairs(),
          std::move(message.body)};
}

Message greetingOf(const renderer::DeviceInfo& device) {
  std::string fields;
  putField(fields, device.gpu ? "gpu" : "cpu");
  putField(fields, device.vendor);
  putField(fields, device.renderer);
  putField(fields, device.version);
  putField(fields, std::to_string(device.maxSide));
  return messageOf(kReadyGreeting, std::move(fields), {});
}

Message greetingOf(const Error& failure) {
  return messageOf(kFailedGreeting, {}, detailOf(failure));
}

renderer::DeviceInfo readGreeting(const Message& message) {
  if (message.header.tag != kReadyGreeting) throw Error(ErrorCode::DeviceUnavailable, message.body);
  FieldReader fields(message.fields);
  return {.gpu = fields.next() == "gpu",
          .vendor = fields.next(),
          .renderer = fields.next(),
          .version = fields.next(),
          .maxSide = std::stoi(fields.next())};
}

}  // namespace offstage::server
