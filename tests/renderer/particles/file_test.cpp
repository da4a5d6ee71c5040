#include <gmock/gmock.h>

#include "renderer/particles/particle_file.hpp"
#include "renderer/support/base64.hpp"
#include "tests/deflated.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/particles/plists.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

constexpr Rgba kOrange{255, 128, 0, 255};
constexpr Rgba kTeal{0, 128, 128, 255};

const std::string kFromFile = particlesDocument(R"("src":"fx/a.plist","x":50,"y":50)");

// One orange pixel, big-endian as Particle Designer writes it.
std::string orangeTiff() {
  std::string file("MM\0*\0\0\0\x0c\xff\x80\0\0\0\7", 14);
  for (const auto& [tag, value] :
       {std::pair{256, 1}, {257, 1}, {258, 8}, {262, 2}, {273, 8}, {277, 3}, {279, 3}}) {
    for (const int word : {tag, 3, 0, 1, value, 0}) {
      file += {static_cast<char>(word >> 8), static_cast<char>(word)};
    }
  }
  return file + std::string(4, '\0');
}

std::string embedding(const std::string& bytes) {
  return plistEntry("textureImageData", encodeBase64(bytes), "string");
}

std::string naming(const std::string& file) {
  return plistEntry("textureFileName", file, "string");
}

Rgba middleWith(const std::string& entries, Files files = {}) {
  files.bytes["fx/a.plist"] = plistWith(entries);
  return pixelAt(render(kFromFile, files).image, 50, 50);
}

TEST(ParticleFiles, ARateOfZeroIsNoRate) {
  EXPECT_EQ(readParticleFile(plistWith(plistEntry("emissionRate", "0"))).emitter.emissionRate,
            protocol::Emitter::kKeepFull);
}

TEST(ParticleFiles, EmbedAPngOrATiffInAnyPacking) {
  for (const std::string& image : {plainPng(kOrange), orangeTiff()}) {
    for (const std::string& packed :
         {image, deflated(image, kZlibBits), deflated(image, kGzipBits)}) {
      EXPECT_EQ(middleWith(naming("gone.png") + embedding(packed)), kOrange);
    }
  }
}

TEST(ParticleFiles, ANamedTextureLiesBesideTheFileAndComesFirst) {
  const Files files{{"fx/dot.png", plainPng(kTeal)}};
  for (const char* name : {"dot.png", "art/dot.png", "/Users/me/dot.png", R"(C:\art\dot.png)"}) {
    EXPECT_EQ(middleWith(naming(name) + embedding(plainPng(kOrange)), files), kTeal) << name;
  }
  const Error error = refusalOf(kFromFile, {{"fx/a.plist", plistWith(naming("gone.png"))}});
  EXPECT_EQ(error.code, ErrorCode::AssetNotFound);
  EXPECT_EQ(error.pointer, "/scene/src");
  EXPECT_THAT(messageOf(error), HasSubstr("gone.png"));
}

TEST(ParticleFiles, ANodesFieldsReplaceTheFiles) {
  const Files files{{"a.plist", plistWith(naming("gone.png") + plistEntry("speed", "fast"))},
                    {"dot.png", plainPng(kTeal)}};
  const RenderedFrame frame = render(
      particlesDocument(
          R"("src":"a.plist","x":50,"y":50,"textureFileName":"dot.png","speed":0,"startParticleSize":8)"),
      files);
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{46, 46, 54, 54}));
  EXPECT_EQ(pixelAt(frame.image, 50, 50), kTeal);
}

TEST(ParticleFiles, TakeNumbersAsEditorsWriteThem) {
  const ParticleFile file = readParticleFile(
      "\xEF\xBB\xBF" +
      plistWith(plistEntry("speed", "\r\n 1.5e+01 ") + plistEntry("angle", "+90", "integer") +
                plistEntry("gravityx", "-3.5", "string") + plistEntry("duration", "", "string") +
                plistEntry("maxRadius", "__maxRadius__") +
                plistEntry("configName", "Fire", "string") +
                "<key>rotationIsDir</key><!-- yes --><true/>"));
  const Emitter emitter = emitterOf(file, {});
  EXPECT_EQ(emitter.speed, 15);
  EXPECT_EQ(emitter.angle, 90);
  EXPECT_EQ(emitter.gravityx, -3.5);
  EXPECT_EQ(emitter.duration, 0);
  EXPECT_EQ(emitter.rotationIsDir, 1);
}

TEST(ParticleFiles, AWrongOneIsRefusedWithItsCause) {
  const std::string gzip = deflated(plainPng(kOrange), kGzipBits);
  const std::pair<std::string, const char*> cases[] = {
      {plistWith(plistEntry("speed", "1,5")), R"("speed" is "1,5")"},
      {plistWith(plistEntry("angle", "nan")), R"("angle" is "nan")"},
      {plistWith(plistEntry("emitterType", "1") + plistEntry("maxRadius", "x")), "maxRadius"},
      {plistWith(plistEntry("emitterType", "2")), "0 for gravity or 1 for radius"},
      {plistWith(plistEntry("maxParticles", "1e6")), "from 0 to 200000"},
      {plistWith(plistEntry("textureImageData", "?!", "string")), "not base64"},
      {plistWith(embedding(gzip.substr(0, gzip.size() / 2))), "cut short"},
      {plistWith(embedding("words")), "no known image"},
      {plistWith("<key>"), "is not XML"},
      {"<plist><dict><key>frames</key><dict/></dict></plist>", "sprite atlas"},
      {"<plist><dict/></plist>", R"(no "maxParticles")"},
      {"<particleEmitterConfig/>", "<particleEmitterConfig>"},
      {"bplist00", "plutil"},
      {plainPng(kOrange), "textureFileName"},
      {"", "no plist"}};
  for (const auto& [file, cause] : cases) {
    const Error error = refusalOf(kFromFile, {{"fx/a.plist", file}});
    EXPECT_THAT(messageOf(error), testing::AllOf(HasSubstr(cause), HasSubstr("a.plist")));
    EXPECT_EQ(httpStatusOf(error.code) / 100, 4) << cause;
    EXPECT_EQ(error.pointer, "/scene/src") << cause;
  }
}

TEST(ParticleFiles, ATextureUnpacksOnlyUpToTheLimit) {
  const std::string packed = encodeBase64(deflated(std::string(200'000, 'a'), kGzipBits));
  EXPECT_EQ(unpackTexture(packed, 200'000), std::string(200'000, 'a'));
  EXPECT_EQ(errorOf([&] { unpackTexture(packed, 199'999); }).code, ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace offstage
