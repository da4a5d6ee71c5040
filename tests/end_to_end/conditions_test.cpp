#include <fmt/core.h>

#include <future>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

// Good as an asset and as a template.
std::string revision(int number) { return fmt::format(R"({{"width": {}, "height": 1}})", number); }

// The parameter is the collection.
class Conditions : public testing::TestWithParam<std::string> {
 protected:
  Response ask(const TestServer& through, std::string_view method, const std::string& headers,
               const std::string& body = {}) const {
    return through.connect().exchange(
        requestText(method, target, body, headers.empty() ? "" : headers + "\r\n"));
  }
  Response get(const std::string& headers = {}) const { return ask(server, "GET", headers); }
  Response put(int number, const std::string& headers = {}) const {
    return ask(server, "PUT", headers, revision(number));
  }

  const std::string target = "/v1/" + GetParam() + "/a/b";
  TempFolder store;
  TestServer server{{"--store", store.path()}};
};

TEST_P(Conditions, TheETagFollowsTheBytes) {
  store.write(GetParam() + "/a+b", revision(1));  // As release 1.0.0 left it.
  const std::string first = get().headers.at("ETag");
  EXPECT_THAT(first, testing::MatchesRegex("\"[0-9a-f]+\""));
  const std::string second = put(2, "If-Match: " + first).headers.at("ETag");
  EXPECT_NE(second, first);
  EXPECT_EQ(get().headers.at("ETag"), second);
  EXPECT_EQ(put(1).headers.at("ETag"), first);
}

TEST_P(Conditions, HoldOnEveryMethod) {
  const std::string old = put(2).headers.at("ETag");
  const std::string tag = put(1).headers.at("ETag");
  const std::string longAgo = "If-Unmodified-Since: Sun, 06 Nov 1994 08:49:37 GMT";
  const std::pair<std::string, int> answersToGet[] = {
      {"If-Match: " + tag, 200},
      {"If-Match: *", 200},
      {"if-match: \"a,b\" ,," + tag + "," + old, 200},
      {"If-Match: " + old + "\r\nIf-Match: " + tag, 200},
      {"If-Match: " + old, 412},
      {"If-Match: W/" + tag, 412},
      {"If-Match: " + tag.substr(1, tag.size() - 2), 412},
      {"If-Match: \"a,*,b\"", 412},
      {"If-Match: ", 412},
      {"If-None-Match: " + old, 200},
      {"If-None-Match: " + tag, 304},
      {"If-None-Match: W/" + tag, 304},
      {"If-None-Match: *", 304},
      {"If-None-Match: " + old + "\r\nAccept: */*\r\nIf-None-Match: " + tag, 304},
      {"If-None-Match: " + tag + "\r\nIf-Match: " + tag, 304},
      {"If-None-Match: " + tag + "\r\nIf-Match: " + old, 412},
      {longAgo, 412},
      {"If-Unmodified-Since: Sunday, 06-Nov-94 08:49:37 GMT", 412},
      {"If-Unmodified-Since: Sun Nov  6 08:49:37 1994", 412},
      {"If-Unmodified-Since: Fri, 01 Jan 2100 00:00:00 GMT", 200},
      {"If-Unmodified-Since: yesterday", 200},
      {longAgo + "\r\nIf-Match: " + tag, 200},
  };
  for (const auto& [headers, status] : answersToGet) {
    SCOPED_TRACE(headers);
    const Response read = get(headers);
    EXPECT_EQ(read.status, status);
    if (status != 412) {
      EXPECT_EQ(read.headers.at("ETag"), tag);
    }
    if (status == 200) {
      EXPECT_EQ(put(1, headers).status, 200);
      EXPECT_EQ(ask(server, "DELETE", headers).status, 204);
      ASSERT_EQ(put(1).status, 201);
    } else {
      EXPECT_TRUE(isProblem(put(3, headers), 412, "precondition_failed"));
      EXPECT_TRUE(isProblem(ask(server, "DELETE", headers), 412, "precondition_failed"));
      ASSERT_EQ(get().body, revision(1));
    }
  }
  EXPECT_EQ(ask(server, "PUT", "If-Match: " + old, "").status, 412) << "before the body is checked";
}

TEST_P(Conditions, OnANameThatIsNotStored) {
  EXPECT_EQ(put(1, "If-Match: *").status, 412);
  EXPECT_EQ(get("If-Match: *").status, 404);
  EXPECT_EQ(ask(server, "DELETE", "If-Match: *").status, 404);
  EXPECT_TRUE(std::filesystem::is_empty(store.path()));
  EXPECT_EQ(put(1, "If-None-Match: *").status, 201);
}

TEST_P(Conditions, OfTwoServersThatRaceOneWins) {
  const TestServer replica({"--store", store.path()});
  // The longer the file takes to check, the more often the two overlap.
  const std::string padding(1 << 20, ' ');
  const auto race = [&](const std::string& headers, std::string_view rivalMethod, int round) {
    const std::string ours = revision(2 * round) + padding;
    const std::string theirs = rivalMethod == "PUT" ? revision(2 * round + 1) + padding : "";
    auto rival = std::async(std::launch::async,
                            [&] { return ask(replica, rivalMethod, headers, theirs).status; });
    const int status = ask(server, "PUT", headers, ours).status;
    const int rivalStatus = rival.get();
    EXPECT_LT(std::min(status, rivalStatus), 300) << headers;
    EXPECT_EQ(std::max(status, rivalStatus), 412) << headers;
    const Response kept = get();
    EXPECT_TRUE((kept.status == 404 ? "" : kept.body) == (status < 300 ? ours : theirs));
  };
  for (int round = 1; round < 30; round += 3) {
    race("If-None-Match: *", "PUT", round);
    race("If-Match: " + get().headers.at("ETag"), "PUT", round + 1);
    race("If-Match: " + get().headers.at("ETag"), "DELETE", round + 2);
    ask(server, "DELETE", "");
  }
}

INSTANTIATE_TEST_SUITE_P(Stored, Conditions, testing::Values("assets", "templates"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace offstage
