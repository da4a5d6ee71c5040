#include <fmt/core.h>

#include "renderer/image/input/decode.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/reuse/renders.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

std::string installedFont(const std::string& name) {
  return contentsOf("/usr/share/fonts/truetype/noto/" + name + ".ttf");
}

// A random document and its files, changed a little at a time.
class EditedDocument {
 public:
  explicit EditedDocument(unsigned seed) : random_(seed), engine_(seed) {
    scene_ = random_.node(seed % 2);
    for (int i = 0; i < 4; ++i) operations_.push_back(random_.operations(2));
    request_.files = RandomDocuments::files();
    request_.files.bytes["own.ttf"] = installedFont("NotoSans-Regular");
  }

  Request request() {
    std::string list = R"({"type":"image","src":"disc.png","x":250,"y":180},
        {"type":"text","font":"Own","text":"Sale","size":20,"x":9,"y":150})";
    for (const std::string& operation : operations_) list += "," + operation;
    request_.document = RandomDocuments::document(fmt::format(
        R"("background":"{}","fonts":[{{"family":"Own","src":"own.ttf"}}],"scene":{},"draw":[{}])",
        background_, scene_, list));
    return request_;
  }

  void edit() {
    const auto place = operations_.begin() + static_cast<int>(pick(operations_.size()));
    switch (pick(12)) {
      case 0:
        return static_cast<void>(operations_.insert(place, random_.operations(1)));
      case 1:
        if (operations_.size() > 1) operations_.erase(place);
        return;
      case 2:
        return std::swap(*place, operations_.front());
      case 3:
        return changeImage();
      case 4:
        request_.files.bytes["own.ttf"] =
            installedFont(pick(2) == 0 ? "NotoSerif-Regular" : "NotoSans-Bold");
        return;
      case 5:
        background_ = pick(2) == 0 ? "#fff8" : "white";
        return;
      case 6:
      case 7:
      case 8:
        return changeDigit(scene_);
      default:
        return changeDigit(*place);
    }
  }

 private:
  size_t pick(size_t count) { return engine_() % count; }

  // The last digit of a place, a size, a blur, a colour, a stroke or a filter's amount.
  void changeDigit(std::string& text) {
    const std::array keys{R"("x":)",     R"("y":)",    R"("width":)", R"("blur":)", R"("#)",
                          R"(tation":)", R"(Width":)", "brightness(", "rotate("};
    const std::string_view key = keys[pick(keys.size())];
    size_t at = text.find(key, pick(text.size()));
    if (at == std::string::npos) at = text.find(R"("x":)") + 4 - key.size();
    at = text.find_first_of("\",})", at + key.size()) - 1;
    text[at] = static_cast<char>('1' + pick(9));
  }

  // One pixel of it, under the same name.
  void changeImage() {
    std::string& file = request_.files.bytes[pick(2) == 0 ? "disc.png" : "photo.png"];
    StraightImage image = decodeImage(file, {});
    image.at(8 + static_cast<int>(pick(8)), 12)[1] ^= 0x80;
    file = pngOf(image);
  }

  RandomDocuments random_;
  std::mt19937 engine_;
  std::string background_ = "white";
  std::string scene_;
  std::vector<std::string> operations_;
  Request request_;
};

std::vector<Request> editsOf(unsigned firstSeed, unsigned seeds) {
  std::vector<Request> requests;
  for (unsigned seed = firstSeed; seed < firstSeed + seeds; ++seed) {
    EditedDocument document(seed);
    for (int i = 0; i < 12; ++i) {
      requests.push_back(document.request());
      document.edit();
    }
  }
  return requests;
}

TEST(Reuse, NeverShowsOverSequencesOfSmallEdits) {
  std::vector<Request> requests = editsOf(0, 16);
  const std::vector<RenderResult> warm = expectReuseNeverShows(requests);
  const auto partly = std::ranges::count_if(warm, [](const RenderResult& result) {
    return reusedShare(result) > 0.1 && reusedShare(result) < 1;
  });
  EXPECT_GT(partly, std::ssize(warm) / 2);

  for (const size_t i : {11, 95, 191}) {
    const RenderResult cold = renderAll(std::span(requests).subspan(i, 1), true).front();
    EXPECT_EQ(reusedShare(cold), 0);
    EXPECT_TRUE(cold.image == warm[i].image) << i;
    EXPECT_EQ(countsOf(cold), countsOf(warm[i]));
  }
}

TEST(Reuse, TellsApartEachSettingOfAnEffect) {
  std::vector<Request> requests;
  for (
      const char* effect :
      {R"--("filter":"sepia(0.{})")--", R"--("filter":"contrast(3) sepia(1) invert(0.{})")--",
       R"--("filter":"brightness(0.{}) blur(9px)","layer":{{"edges":"clamp"}})--",
       R"--("filter":"blur(9px) duotone(#{}00, white)")--", R"("mask":"#000{}")",
       R"("mask":{{"mode":"luminance","node":{{"type":"image","src":"disc.png","width":{}0}}}})",
       R"("fill":"#{}00")", R"("stroke":"red","strokeWidth":{})",
       R"--("children":[{{"type":"backdropBlur","width":90,"height":90,"filter":"sepia(0.{})"}}])--"}) {
    for (const int digit : {3, 8}) {
      const std::string members = fmt::format(fmt::runtime(effect), digit);
      requests.push_back({RandomDocuments::document(
                              R"("scene":{"type":"image","src":"photo.png",)" + members + "}"),
                          RandomDocuments::files()});
    }
  }
  const std::vector<RenderResult> warm = expectReuseNeverShows(requests);
  for (size_t i = 1; i < warm.size(); ++i) EXPECT_FALSE(warm[i].image == warm[i - 1].image) << i;
}

TEST(Reuse, NeverShowsWhenTheBudgetKeepsOnlySomeBands) {
  std::vector<Request> requests = editsOf(100, 3);
  expectReuseNeverShows(requests, {.maxCacheBytes = 400'000});
}

}  // namespace
}  // namespace offstage
