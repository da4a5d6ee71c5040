#include "renderer/tilemap/open_map.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

// Every file that the input names is the input itself, so it is read as a tileset and a template.
struct SameFile : AssetSource {
  explicit SameFile(std::string_view bytes)
      : file(std::make_shared<const Asset>(Asset{"map", std::string(bytes)})) {}
  AssetPtr read(std::string_view /*src*/) override { return file; }

  AssetPtr file;
};

MapSheet::Source translucentSheet(const AssetPtr& /*file*/) {
  constexpr PixelSize kSize{37, 26};
  return {{}, kSize, [=] {
            PremultipliedImage image(kSize);
            std::ranges::fill(image.bytes, 200);
            return std::make_shared<const PremultipliedImage>(std::move(image));
          }};
}

void checkMapSamples(const MapPicture& picture, const MapSamples& samples, WorkMeter& work) {
  const double drawing = picture.survey(samples, work).work;
  work.charge(drawing, "drawing");
  const std::vector<uint8_t> bytes = picture.draw(samples).bytes;
  for (size_t i = 0; i < bytes.size(); ++i) {
    require(bytes[i] <= bytes[i | 3], "no colour passes its alpha");
    require(drawing > 0 || bytes[i] == 0, "a part that costs nothing is empty");
  }
}

}  // namespace

void fuzzTileMap(std::string_view input) {
  const Limits limits{.maxSourcePixels = 1 << 18};
  SameFile source(input);
  AssetLoader assets(source);
  MapLibrary library(limits, CacheBudget());
  WorkMeter work(20'000'000);
  refusalOf([&] { library.tileset(*source.file, work); });
  refusalOf([&] { library.objectTemplate(*source.file, work); });
  refusalOf([&] {
    OpenMap map(library.map(*source.file, work), std::nullopt,
                {"map", assets, library, work, translucentSheet});
    const MapPicture& picture = map.at(0.25);
    const PixelRect all = picture.bounds();
    require(!map.box().empty() && all.contains(map.box()), "a map has a box, within its bounds");
    checkMapSamples(picture, {PixelRect::fromSize(map.box().left, map.box().top, 64, 64)}, work);
    checkMapSamples(picture, {PixelRect::fromSize(all.left, all.top, 256, 256), {8, 4}}, work);
    const PixelRect above{all.left, all.top - 8, all.left + 256, all.top};
    require(all.top == -kFarthestMapPixel || picture.survey({above}, work).work == 0,
            "nothing lies outside the bounds");
  });
}

}  // namespace offstage
