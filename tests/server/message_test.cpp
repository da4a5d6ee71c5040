#include "server/workers/message.hpp"

#include <gtest/gtest.h>

#include "tests/server/error_of.hpp"

namespace offstage {
namespace {

TEST(Message, CarriesAnyBytesInAJobAndAReply) {
  const NamedValues values{{"a", ""}, {"", std::string("\0\xFF\n", 3)}, {"a", "again"}};
  const Job job = toJob(toMessage(Job{JobKind::Render, "a/b", values, "text/plain", "*", "body"}));
  EXPECT_EQ(job.name, "a/b");
  EXPECT_EQ(job.ifNoneMatch, "*");
  EXPECT_EQ(job.query, values);
  EXPECT_EQ(job.contentType, "text/plain");
  EXPECT_EQ(job.body, "body");

  const Reply reply = toReply(toMessage(Reply{422, values, "problem"}));
  EXPECT_EQ(reply.status, 422);
  EXPECT_EQ(reply.headers, values);
  EXPECT_EQ(reply.body, "problem");
}

TEST(Message, AGreetingCarriesTheDeviceOrTheFailure) {
  const DeviceInfo device = readGreeting(greetingOf(DeviceInfo{true, "maker", "chip", "4.6", 99}));
  EXPECT_EQ(std::tie(device.gpu, device.vendor, device.renderer, device.version, device.maxSide),
            std::make_tuple(true, "maker", "chip", "4.6", 99));
  const Message failure = greetingOf(Error(ErrorCode::DeviceUnavailable, "no EGL"));
  EXPECT_EQ(errorOf([&] { readGreeting(failure); }).detail, "no EGL");
}

TEST(Message, CutFieldsAreRefused) {
  Message message = toMessage(Reply{200, {{"name", "value"}}});
  message.fields.pop_back();
  EXPECT_EQ(errorOf([&] { toReply(message); }).code, ErrorCode::Internal);
}

}  // namespace
}  // namespace offstage
