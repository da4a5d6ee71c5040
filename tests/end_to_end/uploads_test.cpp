#include "tests/end_to_end/harness/asset_fixtures.hpp"
#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/test_server.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

// Files in the folder are blue, and uploads are red.
class Uploads : public testing::Test {
 protected:
  Response render(const NamedValues& parts) {
    return server.connect().exchange(formRequestText("/v1/render", parts));
  }

  const std::string red = pngOfOnePixel(kRed);
  const std::string blue = pngOfOnePixel(kBlue);
  TempFolder folder;
  TestServer server{{"--assets", folder.path()}};
};

TEST_F(Uploads, APartComesBeforeAFileAndLastsForOneRequest) {
  folder.write("a.png", blue);
  EXPECT_EQ(colorOf(render({{"a.png", red}, {"document", showing("./a.png")}})), kRed);
  EXPECT_EQ(colorOf(render({{"document", showing("a.png")}, {"b.png", red}})), kBlue);
  EXPECT_EQ(colorOf(server.render(showing("a.png"))), kBlue);
}

TEST_F(Uploads, AMistakenNameIsAnsweredWithTheNamesOfTheParts) {
  const Response misspelt = render({{"document", showing("phot")}, {"photo", red}});
  EXPECT_TRUE(isProblem(misspelt, 422, "asset_not_found", "/draw/0/src"));
  EXPECT_THAT(misspelt.body, HasSubstr("photo"));
  const Response noDocument = render({{"doc", std::string(kFlag)}});
  EXPECT_TRUE(isProblem(noDocument, 400, "bad_request"));
  EXPECT_THAT(noDocument.body, HasSubstr(R"(named \"document\"; it has \"doc\")"));
}

TEST_F(Uploads, AnAtlasFindsItsPageOnlyInItsOwnPlace) {
  folder.write("art/page.png", blue);
  folder.write("art/filed.json", atlasWithPage("page.png"));
  const NamedValues::value_type page{"art/page.png", red};
  const NamedValues::value_type atlas{"art/sent.json", atlasWithPage("page.png")};
  EXPECT_EQ(colorOf(render({{"document", showingFrameOf("art/sent.json")}, atlas, page})), kRed);
  EXPECT_EQ(colorOf(render({{"document", showingFrameOf("art/filed.json")}, page})), kBlue);
  EXPECT_TRUE(isProblem(render({{"document", showingFrameOf("art/sent.json")}, atlas}), 422,
                        "asset_not_found", "/draw/0/frame"));
}

TEST_F(Uploads, NoNameInAnAtlasLeadsIntoTheStore) {
  ASSERT_EQ(server.connect().put("/v1/assets/kept.png", red).status, 201);
  for (const char* page : {"store:kept.png", "./store:kept.png", "a/../store:kept.png"}) {
    folder.write("filed.json", atlasWithPage(page));
    EXPECT_EQ(server.render(showingFrameOf("filed.json")).status, 422) << page;
    EXPECT_EQ(render({{"document", showingFrameOf("sent")}, {"sent", atlasWithPage(page)}}).status,
              422)
        << page;
  }
}

}  // namespace
}  // namespace offstage
