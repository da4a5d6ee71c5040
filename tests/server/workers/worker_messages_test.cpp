#include "server/workers/worker_messages.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "server/base/wording.hpp"
#include "server/workers/message_socket.hpp"
#include "server/workers/worker_process.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

NamedValues oddValues() { return {{"a", ""}, {"", std::string("\0\xFF\n", 3)}, {"a", "again"}}; }

TEST(WorkerMessages, AJobCarriesAnyBytes) {
  Job sent{7, "a/b", oddValues(), "text/plain", {.ifMatch = "", .ifNoneMatch = "*"}, "body"};
  const auto [job, terms] = toAssignment({fieldsOfJob(sent, {.waitedMs = 3}), sent.body});
  EXPECT_EQ(terms.waitedMs, 3);
  EXPECT_EQ(job.route, 7);
  EXPECT_EQ(job.name, "a/b");
  EXPECT_EQ(job.conditions.ifMatch, "");
  EXPECT_EQ(job.conditions.ifNoneMatch, "*");
  EXPECT_EQ(job.conditions.ifUnmodifiedSince, std::nullopt);
  EXPECT_EQ(job.query, oddValues());
  EXPECT_EQ(job.contentType, "text/plain");
  EXPECT_EQ(job.body, "body");
}

TEST(WorkerMessages, AResultCarriesTheReplyAndTheUsage) {
  JobResult sent{{422, oddValues(), "problem"}};
  sent.usage.ms.draw = 2.5;
  sent.usage.caches.back().misses = 9;
  const auto result = std::get<JobResult>(toWorkerReport(toMessage(sent)));
  EXPECT_EQ(result.reply.status, 422);
  EXPECT_EQ(result.reply.headers, oddValues());
  EXPECT_EQ(result.reply.body, "problem");
  EXPECT_EQ(result.usage.ms.draw, 2.5);
  EXPECT_EQ(result.usage.caches.back().misses, 9);
}

TEST(WorkerMessages, AGreetingCarriesTheDeviceOrTheFailure) {
  const Greeting ready = DeviceInfo{DeviceKind::Gpu, "maker", "chip", "4.6", 99};
  const auto device = std::get<DeviceInfo>(toGreeting(toMessage(ready)));
  EXPECT_EQ(std::tie(device.kind, device.vendor, device.renderer, device.version, device.maxSide),
            std::make_tuple(DeviceKind::Gpu, "maker", "chip", "4.6", 99));
  const Greeting failed =
      errorWithAdvice(ErrorCode::DeviceUnavailable, Advice::CpuDevice, "use <advice>");
  EXPECT_EQ(detailOf(std::get<Error>(toGreeting(toMessage(failed)))), "use --device cpu");
}

TEST(WorkerMessages, CutFieldsAreRefused) {
  Message message = toMessage(JobResult{{200, {{"name", "value"}}}});
  message.fields.pop_back();
  EXPECT_EQ(errorOf([&] { toWorkerReport(message); }).code, ErrorCode::Internal);
}

TEST(WorkerMessages, CrossASocketWholeUntilTheSenderHangsUp) {
  SocketPair ends = makeSocketPair();
  const Message large{"fields", std::string(9 << 20, 'x') + "end"};  // Over the socket's buffer.
  const std::jthread sender([&, socket = std::move(ends.child)] {
    EXPECT_TRUE(sendMessage(socket.get(), large) && sendMessage(socket.get(), {}));
  });
  const Message first = receiveMessage(ends.parent.get()).value();
  EXPECT_EQ(first.fields, large.fields);
  EXPECT_TRUE(first.body == large.body);
  EXPECT_EQ(receiveMessage(ends.parent.get()).value().body, "");
  EXPECT_FALSE(receiveMessage(ends.parent.get()));
}

}  // namespace
}  // namespace offstage
