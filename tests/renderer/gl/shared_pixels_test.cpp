#include <gmock/gmock.h>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/gl/gl_spy.hpp"
#include "tests/renderer/gl/variant_documents.hpp"

namespace offstage {
namespace {

// With a program for each kind of call. No other renderer may be alive, since it would lose its
// context.
std::vector<StraightImage> drawnByOwnPrograms(const std::vector<std::string>& documents) {
  forgetRenderer();
  Renderer renderer({.reuse = false, .sharedPrograms = false}, Limits{});
  Files files = RandomDocuments::files();
  std::vector<StraightImage> images;
  images.reserve(documents.size());
  for (const std::string& document : documents) {
    images.push_back(renderWith(renderer, document, files).image);
  }
  return images;
}

// A new renderer draws most calls with a general shader, and one that has warmed up takes the
// smaller shared ones.
void expectTheSameFromSharedPrograms(const std::vector<std::string>& documents) {
  const std::vector<StraightImage> own = drawnByOwnPrograms(documents);
  GlSpy gl;
  for (const bool warm : {false, true}) {
    if (warm) gl.withoutWatching(warmUpRenderer);
    for (size_t i = 0; i < documents.size(); ++i) {
      const StraightImage shared = render(documents[i], RandomDocuments::files()).image;
      EXPECT_TRUE(shared == own[i])
          << i << (warm ? " warm" : " cold") << " by " << differenceOf(shared, own[i]).largest;
    }
  }
  EXPECT_GT(gl.generalDraws(), 0);
}

std::string documentOfList(const std::string& list) {
  return RandomDocuments::document(R"("draw":[)" + list + "]");
}

TEST(SharedPrograms, ChangeNoPixelOfRandomDocuments) {
  std::vector<std::string> documents;
  documents.reserve(20);
  for (unsigned seed = 0; seed < 20; ++seed) {
    documents.push_back(documentOfList(RandomDocuments(seed).operations(10)));
  }
  expectTheSameFromSharedPrograms(documents);
}

TEST(SharedPrograms, ChangeNoPixelOfAColourFilterOrABlendMode) {
  std::vector<std::string> documents;
  for (const char* filter :
       {"sepia(1)", "sepia(1) invert(0.3)", "contrast(2) sepia(1) invert(1)"}) {
    for (const char* fields : {R"("x":0.5)", R"("width":90,"radius":9)"}) {
      documents.push_back(
          documentOfList(fmt::format(R"({{"type":"image","src":"photo.png",{0},"filter":"{1}"}},
          {{"type":"image","src":"disc.png",{0},"filter":"{1}","mask":"#0008"}},
          {{"type":"image","src":"disc.png",{0},"y":99,"filter":"{1}",
            "fill":{{"type":"linear","stops":[[0,"#f80"],[1,"#04f6"]]}}}})",
                                     fields, filter)));
    }
  }
  for (const char* mode : kBackdropModes) {
    documents.push_back(documentOfList(
        fmt::format(R"({{"type":"image","src":"photo.png","width":280,"height":200,"opacity":0.9}},
        {{"type":"ellipse","width":300,"height":220,"blend":"{}",
          "fill":{{"type":"conic","stops":[[0,"#f80"],[1,"#04f6"]]}}}})",
                    mode)));
  }
  expectTheSameFromSharedPrograms(documents);
}

// An enlarged blur's own program interpolates the places of its texels, and no shared one does.
TEST(SharedPrograms, ChangeNoPixelOfAnEnlargedBlur) {
  std::vector<std::string> documents;
  for (const PixelSize size : {PixelSize{2011, 67}, {61, 1999}, {333, 301}}) {
    for (const int blur : {7, 13, 30}) {
      documents.push_back(fmt::format(
          R"({{"width":{},"height":{},"draw":[{{"type":"pushLayer","blur":{}}},
              {{"type":"image","src":"photo.png","x":-90,"y":-90,"width":{},"height":{},
                "repeat":true}},{{"type":"popLayer"}}]}})",
          size.width, size.height, blur, size.width + 180, size.height + 180));
    }
  }
  const std::vector<StraightImage> own = drawnByOwnPrograms(documents);
  for (size_t i = 0; i < documents.size(); ++i) {
    EXPECT_TRUE(render(documents[i], RandomDocuments::files()).image == own[i]) << i;
  }
}

}  // namespace
}  // namespace offstage
