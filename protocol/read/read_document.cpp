#include <fmt/core.h>

#include <cmath>

#include "protocol/json/pointing.hpp"
#include "protocol/model/document.hpp"
#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<Batching> kBatchings[] = {
    {"reorder", Batching::Reorder}, {"adjacent", Batching::Adjacent}, {"off", Batching::Off}};
constexpr Choice<ImageFormat> kFormats[] = {{"png", ImageFormat::Png},
                                            {"jpeg", ImageFormat::Jpeg},
                                            {"jpg", ImageFormat::Jpeg},
                                            {"webp", ImageFormat::Webp}};
constexpr Choice<bool> kYAxisIsUp[] = {{"down", false}, {"up", true}};

void checkVersion(const Json& value) {
  constexpr std::string_view kAllowed = "1, the only version that this release reads";
  if (value.kind() != Json::Kind::Number) failType(value, kAllowed);
  if (value.number() != 1) failValue(value, kAllowed);
}

Output readOutput(const Json& value) {
  Fields fields(value, "the output");
  Output output;
  fields.choose("format", output.format, kFormats);
  fields.read("quality", output.quality, readInteger, Range{1, 100});
  fields.choose("compression", output.compression, kCompressions);
  fields.read("lossless", output.lossless, readBoolean);
  fields.read("colors", output.colors, readInteger, Range{kFewestColors, kMostColors});
  fields.read("maxBytes", output.maxBytes, readInteger, Range{.min = 1});
  fields.finish();
  return output;
}

int outputSide(double logical, double pixelRatio, const Limits& limits) {
  const double pixels = std::round(logical * pixelRatio);
  if (pixels > std::min(static_cast<double>(limits.maxSide), kLargestNumber)) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("The output would be {} pixels on a side; the limit is {} (--max-side)",
                            pixels, limits.maxSide));
  }
  if (pixels >= 1) return static_cast<int>(pixels);
  throw Error(ErrorCode::InvalidValue,
              fmt::format("A side of {} at a pixelRatio of {} has no pixels; it needs at least one",
                          logical, pixelRatio));
}

// Absent for "auto".
std::optional<int> readSide(const Json& value, double pixelRatio, const Limits& limits) {
  constexpr std::string_view kAllowed = R"(a whole number of pixels from 1 up, or "auto")";
  if (value.kind() == Json::Kind::String && value.string() == "auto") return std::nullopt;
  if (value.kind() != Json::Kind::Number) failType(value, kAllowed);
  if (value.number() < 1) failValue(value, kAllowed);
  pointingAt(value, [&] { outputSide(value.number(), pixelRatio, limits); });
  return readInteger(value, {.min = 1});
}

Picture readPicture(Fields& fields, double pixelRatio, ReadBudget& budget) {
  Picture picture{.place = Place(fields.json())};
  fields.require("width", picture.width, readSide, pixelRatio, budget.limits());
  fields.require("height", picture.height, readSide, pixelRatio, budget.limits());
  fields.read("background", picture.background, readPaint);
  if (const Json* scene = fields.find("scene")) picture.scene = readScene(*scene, budget);
  if (const Json* draw = fields.find("draw")) picture.draw = readDrawList(*draw, budget);
  return picture;
}

void checkPictureSize(const Picture& picture, const Json& json, double pixelRatio,
                      const Limits& limits) {
  if (picture.width && picture.height) {
    try {
      outputSize({1.0 * *picture.width, 1.0 * *picture.height}, pixelRatio, limits);
    } catch (Error& error) {
      error.pointer = json.find("width")->pointer();
      throw;
    }
  } else if (!picture.scene) {
    failAt(*json.find(picture.width ? "height" : "width"), ErrorCode::InvalidValue,
           R"("auto" is the size of the scene's root node; give a "scene", or a number of pixels)");
  }
}

std::vector<NamedPicture> readTextures(const Json& value, double pixelRatio, ReadBudget& budget) {
  if (value.kind() != Json::Kind::Object) failType(value, "an object of pictures by name");
  std::vector<NamedPicture> textures;
  for (const Json& member : value.items()) {
    if (isIgnored(member)) continue;
    budget.addNodes(member, 1);
    Fields fields(member, "a texture");
    textures.push_back({member.key(), &member, readPicture(fields, pixelRatio, budget)});
    fields.finish();
    checkPictureSize(textures.back().picture, member, pixelRatio, budget.limits());
  }
  return textures;
}

int readFrameCount(const Json& value, const Limits& limits) {
  const int count = readInteger(value, {.min = 1});
  if (count <= limits.maxFrames) return count;
  failAt(value, ErrorCode::LimitExceeded,
         fmt::format("Got {} frames; the limit is {} (--max-frames)", count, limits.maxFrames));
}

Frames readFrames(const Json& value, const Limits& limits) {
  Fields fields(value, "the frames");
  Frames frames;
  fields.require("count", frames.count, readFrameCount, limits);
  fields.read("fps", frames.fps, readNumberIn, Range{0.001, 1000});
  fields.finish();
  return frames;
}

void checkFramesFit(const Document& document, const Limits& limits) {
  const Picture& picture = document.picture;
  if (!document.frames || !picture.width || !picture.height) return;
  const PixelSize size =
      outputSize({1.0 * *picture.width, 1.0 * *picture.height}, document.pixelRatio, limits);
  const int count = document.frames->count;
  if (size.area() <= limits.maxTotalPixels / count) return;
  failAt(*document.json->find("frames")->find("count"), ErrorCode::LimitExceeded,
         fmt::format("{} frames of {}x{} are {:.0f} pixels; the limit is {} (--max-total-pixels)",
                     count, size.width, size.height, static_cast<double>(size.area()) * count,
                     limits.maxTotalPixels));
}

void collectTextureNames(const Json& value, bool inSrc, std::vector<std::string_view>& names) {
  if (value.kind() == Json::Kind::String && inSrc && value.string().starts_with(kTextureScheme)) {
    names.push_back(value.string().substr(kTextureScheme.size()));
  }
  const bool isObject = value.kind() == Json::Kind::Object;
  if (!isObject && value.kind() != Json::Kind::Array) return;
  for (const Json& item : value.items()) {
    if (isObject && item.key() == "$comment") continue;
    const bool isSrc = isObject && (item.key() == "src" || item.key().ends_with(".src"));
    collectTextureNames(item, inSrc || isSrc, names);
  }
}

void listTexturesRead(Picture& picture) {
  for (const char* key : {"scene", "draw"}) {
    if (const Json* part = Json::at(picture.place).find(key)) {
      collectTextureNames(*part, false, picture.texturesRead);
    }
  }
}

Document readSampledDocument(const Json& root, const Limits& limits, std::optional<double> time) {
  Fields fields(root, "a document");
  Document document{.json = &root};
  if (const Json* version = fields.find("version")) checkVersion(*version);
  fields.read("pixelRatio", document.pixelRatio, readPositive);
  fields.read("time", document.time, readNumber);
  document.time = time.value_or(document.time);
  ReadBudget budget(limits, {.time = document.time, .checksKeys = !time});
  document.picture = readPicture(fields, document.pixelRatio, budget);
  fields.choose("yAxis", document.yUp, kYAxisIsUp);
  fields.read("camera", document.camera, readCamera);
  fields.read("lights", document.lights, readLights);
  fields.read("depthTest2d", document.depthTest2d, readBoolean);
  if (const Json* textures = fields.find("textures")) {
    document.textures = readTextures(*textures, document.pixelRatio, budget);
  }
  fields.read("frames", document.frames, readFrames, limits);
  fields.read("fonts", document.fonts, readFonts);
  fields.choose("batching", document.batching, kBatchings);
  fields.read("output", document.output, readOutput);
  fields.find("params");  // An Expansion has used them. Asking lets a misspelling be named.
  fields.read("strict", document.strict, readBoolean);
  fields.read("expect", document.expect, readExpectation);
  fields.finish();
  checkPictureSize(document.picture, root, document.pixelRatio, limits);
  checkFramesFit(document, limits);
  for (NamedPicture& texture : document.textures) listTexturesRead(texture.picture);
  if (!document.textures.empty()) listTexturesRead(document.picture);
  document.hasLayout = budget.sawLayout();
  document.samples = budget.moment().samples;
  return document;
}

}  // namespace

Document readDocument(const Json& root, const Limits& limits) {
  return readSampledDocument(root, limits, std::nullopt);
}

Document readDocumentAt(const Json& root, const Limits& limits, double time) {
  return readSampledDocument(root, limits, time);
}

PixelSize outputSize(Size logical, double pixelRatio, const Limits& limits) {
  const PixelSize size{outputSide(logical.width, pixelRatio, limits),
                       outputSide(logical.height, pixelRatio, limits)};
  if (size.area() <= limits.maxFramePixels) return size;
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("The output would be {}x{}, which is {} pixels; the limit is {} "
                          "(--max-frame-pixels)",
                          size.width, size.height, size.area(), limits.maxFramePixels));
}

std::string_view documentSchema() {
  return
#include "schema.json.inc"
      ;
}

}  // namespace offstage::protocol
