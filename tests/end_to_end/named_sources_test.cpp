#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The same files under a folder, a host and a bucket. The bucket is a mock that checks no
// signature.
class NamedSources : public testing::Test {
 protected:
  static constexpr std::array kNames{"disk", "web", "bucket"};
  static constexpr const char* kSecret = "the-secret-of-the-tests";

  NamedSources() {
    add("a.png", "a.png", red);
    folder.write("secret.png", blue);
  }

  void add(const std::string& key, const std::string& encoded, const std::string& bytes) {
    folder.write("a,b/" + key, bytes);
    origin.serveTagged("/dir/" + encoded, bytes, R"("1")");
    origin.serveTagged("/bucket/dir/" + encoded, bytes, R"("1")");
  }
  Response show(const std::string& src) const { return server.render(showing(src)); }
  static std::string srcOf(const char* name, std::string_view key) {
    return fmt::format("{}:{}", name, key);
  }

  const std::string red = pngOfOnePixel(kRed);
  const std::string blue = pngOfOnePixel(kBlue);
  MockOrigin origin;
  TempFolder folder;
  const std::vector<std::string> environment{
      "AWS_ENDPOINT_URL=" + origin.url(),
      "AWS_ENDPOINT_URL_S3=" + origin.url(),
      "AWS_MAX_ATTEMPTS=1",
      "AWS_ACCESS_KEY_ID=the-key-of-the-tests",
      fmt::format("AWS_SECRET_ACCESS_KEY={}", kSecret),
      fmt::format("AWS_SESSION_TOKEN={}-token", kSecret),
      fmt::format("OFFSTAGE_SOURCE=disk={}, web={},bucket=s3://bucket/dir",
                  std::filesystem::path(folder.write("a,b/a.png", red)).parent_path().string(),
                  origin.url("/dir"))};
  TestServer server{{}, environment};
};

TEST_F(NamedSources, ReadAKeyAsAFilesName) {
  add("x/é +50%?#.png", "x/%C3%A9%20%2B50%25%3F%23.png", blue);
  for (const char* name : kNames) {
    EXPECT_EQ(colorOf(show(srcOf(name, "a.png"))), kRed) << name;
    EXPECT_EQ(colorOf(show(srcOf(name, "x/é +50%?#.png"))), kBlue) << name;
  }
}

TEST_F(NamedSources, AMissingKeyIsNotFoundAndAnotherFailureIsA502) {
  origin.answer("/bucket/dir/none", responseText(404, "<Error><Code>NoSuchKey</Code></Error>"));
  for (const char* name : kNames) {
    EXPECT_TRUE(isProblem(show(srcOf(name, "none")), 422, "asset_not_found", "/draw/0/src"))
        << name;
  }
  for (const char* target : {"/dir/shut", "/bucket/dir/shut"}) {
    origin.answer(target, responseText(403, fmt::format("<Error>{}</Error>", kSecret)));
  }
  for (const char* src : {"web:shut", "bucket:shut"}) {
    const Response failure = show(src);
    EXPECT_TRUE(isProblem(failure, 502, "fetch_failed", "/draw/0/src"));
    EXPECT_EQ(nlohmann::json::parse(failure.body)["originStatus"], 403);
    EXPECT_THAT(failure.body, Not(HasSubstr(kSecret)));
  }
  EXPECT_THAT(server.stop().err, Not(HasSubstr("of-the-tests")));
}

TEST_F(NamedSources, AreRevalidated) {
  for (const char* src : {"web:a.png", "web:a.png", "bucket:a.png", "bucket:a.png"}) {
    EXPECT_EQ(colorOf(show(src)), kRed);
  }
  EXPECT_THAT(origin.statuses(), testing::ElementsAre(200, 304, 200, 304));
}

TEST_F(NamedSources, NoKeyLeavesItsPrefix) {
  for (const char* name : kNames) {
    for (const char* key : {"../secret.png", "x/../../secret.png", "/secret.png", "//host/a", "..",
                            "", "%2e%2e/secret.png", "..%2fsecret.png", "..\\secret.png",
                            "%252e%252e/secret.png", "..;/secret.png", "a.png\r\nHost: x"}) {
      EXPECT_TRUE(isProblem(show(srcOf(name, key)), 422, "asset_forbidden", "/draw/0/src"))
          << name << ':' << key;
    }
  }
  std::filesystem::create_symlink(folder / "secret.png", folder / "a,b/link.png");
  EXPECT_TRUE(isProblem(show("disk:link.png"), 422, "asset_forbidden", "/draw/0/src"));
  EXPECT_TRUE(isProblem(show(origin.url("/dir/a.png")), 422, "asset_forbidden", "/draw/0/src"));
  EXPECT_THAT(origin.targets(), IsEmpty());
}

TEST_F(NamedSources, NoRedirectLeavesThePrefix) {
  const MockOrigin other;
  origin.redirect("/dir/moved", "/dir/a.png");
  EXPECT_EQ(colorOf(show("web:moved")), kRed);
  for (const std::string& location : std::vector<std::string>{
           "/secret.png", "../secret.png", "/dir-2/secret.png", "/dir/%2e%2e/secret.png",
           "/dir/..%2Fsecret.png", other.url("/dir/secret.png")}) {
    origin.redirect("/dir/moved", location);
    EXPECT_TRUE(isProblem(show("web:moved"), 422, "asset_forbidden", "/draw/0/src")) << location;
  }
  origin.redirect("/bucket/dir/moved", other.url("/secret.png"));
  EXPECT_TRUE(isProblem(show("bucket:moved"), 502, "fetch_failed", "/draw/0/src"));
  EXPECT_THAT(origin.targets(), Not(testing::Contains(HasSubstr("secret"))));
  EXPECT_THAT(other.targets(), IsEmpty());
}

TEST_F(NamedSources, AnAtlasFindsItsPageInTheSameSourceAndNoHigher) {
  add("top.json", "top.json", atlasWithPage("a.png"));
  add("ui/up.json", "ui/up.json", atlasWithPage("../a.png"));
  add("ui/out.json", "ui/out.json", atlasWithPage("../../secret.png"));
  for (const char* name : kNames) {
    for (const char* key : {"top.json", "ui/up.json"}) {
      EXPECT_EQ(colorOf(server.render(showingFrameOf(srcOf(name, key)))), kRed) << name << key;
    }
    EXPECT_TRUE(isProblem(server.render(showingFrameOf(srcOf(name, "ui/out.json"))), 422,
                          "asset_forbidden", "/draw/0/frame"));
  }
}

TEST_F(NamedSources, WorkOnTheCommandLine) {
  const Launch launch{.environment = environment};
  for (const char* name : kNames) {
    const std::string document = folder.write("doc.json", showing(srcOf(name, "a.png")));
    const Outcome outcome = runOffstage(
        {"render", document, "-o", "-", "--source", "disk=" + folder / "a,b", "--source",
         "web=" + origin.url("/dir/"), "--source", "bucket=s3://bucket/dir/"},
        launch);
    EXPECT_EQ(pixelOf(outcome.out, 0, 0), kRed) << outcome.err;
  }
}

TEST_F(NamedSources, AWorkerIsGivenNoCredentials) {
  EXPECT_EQ(colorOf(show("bucket:a.png")), kRed);
  const pid_t worker = server.process().children().at(0);
  EXPECT_THAT(procFile(server.process().pid(), "environ"), HasSubstr(kSecret));
  EXPECT_THAT(procFile(worker, "environ") + procFile(worker, "cmdline"),
              testing::AllOf(HasSubstr("s3://bucket/dir"), Not(HasSubstr("of-the-tests"))));
}

TEST(SourceFlag, RefusesAMistakeWithoutShowingASecret) {
  for (const char* value :
       {"photos", "=.", "a b=.", "store=.", "HTTP=.", "a=.,a=.", "a=/no/such/folder",
        "a=ftp://host/hunter2", "a=https://me:hunter2@host/", "a=https://host/?token=hunter2",
        "a=s3://me:hunter2@bucket", "a=s3://", "https://me:hunter2@host/"}) {
    const Outcome outcome = runOffstage({"info", "--source", value});
    EXPECT_EQ(outcome.status, 2) << value;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("--source"), Not(HasSubstr("hunter2"))));
  }
}

}  // namespace
}  // namespace offstage
