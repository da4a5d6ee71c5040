#include "server/s3/s3_client.hpp"

#include <gmock/gmock.h>

#include <map>

#include "server/s3/iso_time.hpp"
#include "tests/end_to_end/harness/test_s3.hpp"
#include "tests/error_of.hpp"

namespace offstage {
namespace {

AwsSettings awsSettingsOf(std::map<std::string, std::string> variables) {
  return AwsSettings::fromVariables([&](const char* name) { return variables[name]; });
}

TEST(S3Location, APrefixIsAFolder) {
  EXPECT_EQ(parseS3Url("s3://b").keyOf("k"), "k");
  EXPECT_EQ(parseS3Url("s3://b/").keyOf("k"), "k");
  EXPECT_EQ(parseS3Url("s3://b/a").keyOf("b/..c"), "a/b/..c");
  EXPECT_EQ(parseS3Url("s3://b/a/").keyOf("%2e%2e/k"), "a/%2e%2e/k");
}

TEST(S3Location, NoKeyLeavesIt) {
  const S3Location location = parseS3Url("s3://b/a");
  for (const std::string& key : std::vector<std::string>{"",
                                                         "..",
                                                         "../k",
                                                         "k/../../k",
                                                         "./k",
                                                         "/k",
                                                         "..\\k",
                                                         {"k\0", 2},
                                                         std::string(1023, 'k')}) {
    EXPECT_EQ(errorOf([&] { location.keyOf(key); }).code, ErrorCode::AssetForbidden) << key;
  }
}

TEST(S3Location, AMistakeIsRefusedWithoutItsSecret) {
  for (const char* url : {"s3://", "s3:///a", "s3://id:secret@b/a", "s3://b/../c", "s3://b//a"}) {
    EXPECT_THAT(errorOf([&] { parseS3Url(url); }).detail,
                testing::Not(testing::HasSubstr("secret")));
  }
}

TEST(AwsSettings, TheMoreParticularVariableWins) {
  const AwsSettings settings = awsSettingsOf({{"AWS_REGION", "eu-west-1\n"},
                                              {"AWS_DEFAULT_REGION", "us-west-2"},
                                              {"AWS_ENDPOINT_URL", "http://127.0.0.1:1"},
                                              {"AWS_ENDPOINT_URL_S3", "http://127.0.0.1:2/"}});
  EXPECT_EQ(settings.region, "eu-west-1");
  EXPECT_EQ(settings.stsEndpoint, "http://127.0.0.1:1");
  EXPECT_EQ(bucketUrl(settings, "b", settings.region), "http://127.0.0.1:2/b/");
}

TEST(AwsSettings, AMistakeNamesItsVariableAndNotItsValue) {
  for (const char* name :
       {"AWS_REGION", "AWS_ENDPOINT_URL", "AWS_MAX_ATTEMPTS", "AWS_ACCESS_KEY_ID",
        "AWS_SECRET_ACCESS_KEY", "AWS_WEB_IDENTITY_TOKEN_FILE"}) {
    const Error error = errorOf([&] { awsSettingsOf({{name, "hidden/value"}}); });
    EXPECT_THAT(error.detail, testing::StartsWith(name));
    EXPECT_THAT(error.detail, testing::Not(testing::HasSubstr("hidden")));
  }
}

// Only text: nothing is contacted.
TEST(AwsSettings, AmazonsNamesFollowTheBucketAndRegion) {
  EXPECT_EQ(bucketUrl({}, "b", "eu-west-1"), "https://b.s3.eu-west-1.amazonaws.com/");
  EXPECT_EQ(bucketUrl({}, "a.b", "cn-north-1"), "https://s3.cn-north-1.amazonaws.com.cn/a.b/");
}

TEST(IsoTime, TakesFractionsAndOffsets) {
  EXPECT_EQ(parseIsoTime("1970-01-02T00:00:01Z"), 86401);
  EXPECT_EQ(parseIsoTime("1970-01-02T00:00:01.999Z"), 86401);
  EXPECT_EQ(parseIsoTime("1970-01-02T01:00:01+01:00"), 86401);
  EXPECT_EQ(parseIsoTime("soon"), std::nullopt);
}

TEST(S3Client, WorksWithARealServer) {
  if (!TestS3::isInstalled()) GTEST_SKIP() << TestS3::kHowToInstall;
  const TestS3 server;
  S3Client client(parseS3Url("s3://bucket/a b"), server.settings());
  for (const std::string key : {"a+b c", "100%", "%2e%2e/x", "q?a=1&b#c", "ü/日本/😀", "<'\">",
                                "~!*()", "$,:;=@[]^`{|}", "back\\slash", "end "}) {
    const std::optional<std::string> tag = client.put(key, key, {.onlyIfAbsent = true});
    ASSERT_TRUE(tag) << key;
    EXPECT_EQ(client.get(key).value().bytes, key);
    EXPECT_EQ(client.get(key, {.unlessTag = *tag}).value().outcome, S3Object::Outcome::Unchanged);
    EXPECT_THAT(client.list(key), testing::ElementsAre(testing::Field(&S3Entry::key, key)));
    client.remove(key);
    EXPECT_FALSE(client.head(key));
  }

  for (const char* key : {"p/1", "p/2 +", "p/3", "p/4=", "p/5"}) client.put(key, "x");
  std::string listed;
  for (const S3Entry& entry : client.list("p/", 2)) listed += entry.key;
  EXPECT_EQ(listed, "p/1p/2 +p/3p/4=p/5");

  // So large that the server refuses it before it is all sent.
  const std::string large(3 << 20, 'x');
  EXPECT_TRUE(client.put("large", large, {.onlyIfAbsent = true}));
  EXPECT_FALSE(client.put("large", large, {.onlyIfAbsent = true}));
  const S3Object refused = client.get("large", {.maxBytes = std::ssize(large) - 1}).value();
  EXPECT_EQ(refused.outcome, S3Object::Outcome::TooLarge);
  EXPECT_EQ(refused.size, std::ssize(large));
  EXPECT_EQ(client.get("large", {.maxBytes = std::ssize(large)}).value().bytes, large);
}

}  // namespace
}  // namespace offstage
