#include <gtest/gtest.h>

#include <string>

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

constexpr Wording kTestWording{
    [](Limit limit) { return std::string(limit == Limit::Side ? "SIDE" : "OTHER"); },
    [](Advice) { return std::string("ADVICE"); }};

void failOnSide() { throw limitError(Limit::Side, "too wide (<limit>)"); }

TEST(Error, GathersContextFromTheOutsideIn) {
  const Error error = errorOf([] {
    inContext([] { return "outer"; }, [] { inContext([] { return "inner"; }, failOnSide); });
  });
  EXPECT_EQ(messageOf(error, kTestWording), "outer: inner: too wide (SIDE)");
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
}

TEST(Error, LeavesAMarkInAUsersTextAlone) {
  EXPECT_EQ(messageOf(limitError(Limit::Side, R"("<limit>" is too wide (<limit>))"), kTestWording),
            R"("<limit>" is too wide (SIDE))");
  EXPECT_EQ(messageOf({ErrorCode::InvalidValue, "<limit> <advice>"}, kTestWording),
            "<limit> <advice>");
  EXPECT_EQ(messageOf(errorWithAdvice(ErrorCode::BadRequest, Advice::CpuDevice, "use <advice>"),
                      kTestWording),
            "use ADVICE");
}

TEST(Error, KeepsTheInnermostPlace) {
  const JsonTree tree(R"({"a": {"b": 1, "c": null}})", {});
  const Place a = Place(tree.root()).member("a");
  const auto pointerWith = [&](std::string_view key) {
    return errorOf([&] { blame(a, key, failOnSide); }).pointer;
  };
  EXPECT_EQ(pointerWith("b"), "/a/b");
  EXPECT_EQ(pointerWith("c"), "/a");
  EXPECT_EQ(errorOf([&] { blame(a, [&] { blame(a, "b", failOnSide); }); }).pointer, "/a/b");
  EXPECT_EQ(errorOf([] { blame(Place(), "b", failOnSide); }).pointer, "");
}

TEST(Error, AProblemIsJsonWhateverItQuotes) {
  const JsonTree problem(toProblemJson({ErrorCode::UnknownKey, "\"\xC3", "/a"}), {});
  EXPECT_EQ(problem.root().find("status")->number(), 422);
  EXPECT_EQ(problem.root().find("code")->string(), "unknown_key");
  EXPECT_EQ(problem.root().find("detail")->string(), "\"\uFFFD");
  EXPECT_EQ(problem.root().find("pointer")->string(), "/a");
}

}  // namespace
}  // namespace offstage
