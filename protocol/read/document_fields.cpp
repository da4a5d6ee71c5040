#include "protocol/read/document_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/camera_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/common/shared_choices.hpp"
#include "protocol/read/common/space_fields.hpp"
#include "protocol/read/draw_list_fields.hpp"
#include "protocol/read/drawables/text_fields.hpp"
#include "protocol/read/environment_fields.hpp"
#include "protocol/read/expectation_fields.hpp"
#include "protocol/read/node_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<Batching> kBatchings[] = {
    {"reorder", Batching::Reorder}, {"adjacent", Batching::Adjacent}, {"off", Batching::Off}};
constexpr Choice<ViewMode> kViewModes[] = {{"color", ViewMode::Color},
                                           {"normals", ViewMode::Normals},
                                           {"depth", ViewMode::Depth},
                                           {"overdraw", ViewMode::Overdraw}};
constexpr Choice<bool> kYAxisIsUp[] = {{"down", false}, {"up", true}};

void readFormats(Output& output, const Json& value, ObjectReader& /*reader*/) {
  if (value.kind() != Json::Kind::Array) {
    output.format = readChoice(value, kOutputFormatNames);
    return;
  }
  for (const Json& item : value.items()) {
    if (!isAbsent(item)) output.formatsByPreference.push_back(readChoice(item, kOutputFormatNames));
  }
  if (output.formatsByPreference.empty()) failValue(value, "at least one format");
}

constexpr Kind kFormat = choice<kOutputFormatNames>({.name = "format"});
constexpr Kind kFormats{
    .schema = R"({"anyOf": ["@item", {"type": "array", "items": "@item", "minItems": 1}]})",
    .item = &kFormat};

std::vector<int> readWidths(const Json& value, ReadContext& context) {
  constexpr size_t kMostWidths = 32;
  std::vector<int> widths;
  for (const Json& item : readArray(value, "an array of widths in pixels")) {
    if (isAbsent(item)) continue;
    const int width = readInteger(item, {.min = 1});
    blame(Place(item), [&] { outputSide(width, 1, context.limits()); });
    // Each would write the same file again.
    if (std::ranges::count(widths, width) == 0) widths.push_back(width);
    if (widths.size() > kMostWidths) break;
  }
  if (widths.empty() || widths.size() > kMostWidths) {
    failValue(value, fmt::format("from 1 to {} widths", kMostWidths));
  }
  return widths;
}

constexpr KindOf<readWidths> kWidths{{
    .schema = R"({"type": ["array", "null"], "minItems": 1, "examples": [[320]],
        "items": {"$ref": "@integer", "minimum": 1}})",
}};

constexpr Row kOutputRows[] = {
    fieldReadBy<readFormats>("format", kFormats,
                             "Of an array, the first that Accept names, or else the last. JPEG is "
                             "flattened on white.")
        .byDefault(R"("png")"),
    field<&Output::quality>("quality", integer({1, 100}), "For JPEG, and lossy WebP and AVIF."),
    field<&Output::compression>("compression", choice<kCompressions>(), "For PNG, WebP and AVIF."),
    field<&Output::lossless>(
        "lossless", kBoolean,
        "For WebP and AVIF. It also stops maxBytes from giving a PNG a palette."),
    field<&Output::colors>("colors", integer({kFewestColors, kMostColors}),
                           "Gives a PNG or GIF a palette of at most this many colours."),
    field<&Output::maxBytes>("maxBytes", integer({.min = 1}),
                             "Lowers the quality, or the number of colours, until the file fits."),
    field<&Output::widths>("widths", kWidths, "Makes a file for each width, in output pixels."),
};
constexpr Table<Output> kOutputFields{{.noun = "the output", .manual = "documents.md#output"},
                                      kOutputRows};
constexpr auto kOutput =
    object<kOutputFields>({.name = "output", .description = "How the picture is encoded."});

// Absent for "auto".
std::optional<int> readSide(const Json& value, ReadContext& context) {
  constexpr std::string_view kAllowed = R"(a whole number of pixels from 1 up, or "auto")";
  if (value.kind() == Json::Kind::String && value.string() == "auto") return std::nullopt;
  if (value.kind() != Json::Kind::Number) failType(value, kAllowed);
  if (value.number() < 1) failValue(value, kAllowed);
  blame(Place(value), [&] { outputSide(value.number(), context.pixelRatio, context.limits()); });
  return readInteger(value, {.min = 1});
}

constexpr KindOf<readSide> kSide{{
    .name = "side",
    .description = R"(Logical pixels, or "auto" for the size of the scene's root node.)",
    .schema = R"({"examples": [320], "anyOf": [
        {"$ref": "@placeholder", "type": ["integer", "string"], "minimum": 1}, {"const": "auto"}]})",
}};

PixelSize fixedSizeOf(const Picture& picture, const ReadContext& context) {
  return outputSize({1.0 * *picture.width, 1.0 * *picture.height}, context.pixelRatio,
                    context.limits());
}

void completePicture(Picture& picture, ObjectReader& reader) {
  picture.place = Place(reader.json());
  if (picture.width && picture.height) {
    blame(picture.place, "width", [&] { fixedSizeOf(picture, reader.context()); });
  } else if (!picture.scene) {
    failAt(*reader.find(picture.width ? "height" : "width"), ErrorCode::InvalidValue,
           R"("auto" is the size of the scene's root node; give a "scene", or a number of pixels)");
  }
}

constexpr Row kPictureRows[] = {
    field<&Picture::width>("width", kSide).required(),
    field<&Picture::height>("height", kSide).required(),
    field<&Picture::background>("background", kPaint, "Under all else.")
        .byDefault(R"("transparent")"),
    field<&Picture::cameras>("cameras", kCameras),
    field<&Picture::scene>("scene", kNode, "The root node."),
    field<&Picture::draw>("draw", kDrawList, "Painted over the scene."),
    lastStep<completePicture>(),
};
constexpr Table<Picture> kPictureFields{{.name = "picture", .manual = "documents.md#fields"},
                                        kPictureRows};

constexpr auto kCamera = object<kCameraFields>(
    {.name = "camera",
     .description = "Views the 3D nodes. Without a position, it frames the meshes."});

void startTexture(NamedPicture& texture, ObjectReader& reader) {
  texture.name = reader.json().key();
  if (texture.camera) reader.context().camera = *texture.camera;
  reader.context().cameraNames.clear();
}

constexpr Row kTextureRows[] = {
    field<&NamedPicture::camera>("camera", kCamera, "In place of the document's."),
    field<&NamedPicture::lights>("lights", kLights, "In place of the document's."),
    step<startTexture>(),
    include<&NamedPicture::picture>(kPictureFields),
};
constexpr Table<NamedPicture> kTextureFields{{.noun = "a texture", .manual = "documents.md#fields"},
                                             kTextureRows};

std::vector<NamedPicture> readTextures(const Json& value, ReadContext& context) {
  if (value.kind() != Json::Kind::Object) failType(value, "an object of pictures by name");
  const Camera ofDocument = context.camera;
  std::vector<NamedPicture> textures;
  for (const Json& member : value.items()) {
    if (isIgnored(member)) continue;
    context.addNodes(member, 1);
    context.camera = ofDocument;
    textures.push_back(readObject<kTextureFields>(member, context));
  }
  return textures;
}

constexpr Kind kTexture{.name = "texture", .table = &kTextureFields};
constexpr KindOf<readTextures> kTextures{{.schema = kItemsByName, .item = &kTexture}};

int readFrameCount(const Json& value, ReadContext& context) {
  const int count = readInteger(value, {.min = 1});
  const int64_t most = context.limits().maxFrames;
  if (count <= most) return count;
  failLimit(value, Limit::Frames,
            fmt::format("Got {} frames; the limit is {} (<limit>)", count, most));
}

constexpr KindOf<readFrameCount> kFrameCount{
    {.schema = R"({"$ref": "@placeholder", "type": ["integer", "string"], "minimum": 1})"}};

constexpr Row kFramesRows[] = {
    field<&Frames::count>("count", kFrameCount, "How many.").required().forExample("30"),
    field<&Frames::fps>("fps", number({0.001, 1000}), "How many a second."),
};
constexpr Table<Frames> kFramesFields{
    {.noun = "the frames", .manual = "animation.md#time-and-frames"}, kFramesRows};

Frames readFrames(const Json& value, ReadContext& context) {
  constexpr std::string_view kAllowed = R"(an object with a "count", or "source")";
  if (value.kind() == Json::Kind::Object) return readObject<kFramesFields>(value, context);
  if (value.kind() != Json::Kind::String || value.string() != "source") failType(value, kAllowed);
  return {.fromSource = true};
}

constexpr KindOf<readFrames> kFrames{
    {.schema = R"({"anyOf": [{"const": "source"}, "@object"]})", .table = &kFramesFields}};

void checkFramesFit(Document& document, ObjectReader& reader) {
  if (!document.frames || !document.picture.width || !document.picture.height) return;
  if (document.frames->fromSource) return;
  const PixelSize size = fixedSizeOf(document.picture, reader.context());
  const int count = document.frames->count;
  const int64_t most = reader.context().limits().maxTotalPixels;
  if (size.area() <= most / count) return;
  failLimit(*reader.find("frames")->find("count"), Limit::TotalPixels,
            fmt::format("{} frames of {}x{} are {:.0f} pixels; the limit is {} (<limit>)", count,
                        size.width, size.height, static_cast<double>(size.area()) * count, most));
}

void checkVersion(Document& /*document*/, const Json& value, ObjectReader& /*reader*/) {
  constexpr std::string_view kAllowed = "1, the only version that this release reads";
  if (value.kind() != Json::Kind::Number) failType(value, kAllowed);
  if (value.number() != 1) failValue(value, kAllowed);
}

// A later reading has been given its time.
void shareWithPictures(Document& document, ObjectReader& reader) {
  ReadContext& context = reader.context();
  context.camera = document.camera;
  context.pixelRatio = document.pixelRatio;
  if (context.isFirstReading) context.time = document.time;
  document.time = context.time;
}

// An Expansion has read them already, and protocol/templates describes "@param".
constexpr Kind kParams{
    .schema = R"({"type": ["object", "null"], "maxProperties": 256,
        "propertyNames": {"not": {"enum": ["sig", "exp", "response", "trace"]}},
        "patternProperties": {"^[^$]": "@param"}})",
};

constexpr auto kExpectation = object<kExpectationFields>(
    {.name = "expectation", .description = "What offstage test checks. Rendering ignores it."});

constexpr Row kDocumentRows[] = {
    fieldReadBy<checkVersion>("version", {.schema = R"({"enum": [1, null]})"}, "Of the protocol."),
    field<&Document::pixelRatio>("pixelRatio", kAboveZero, "Output pixels per logical pixel."),
    field<&Document::time>("time", kNumber, "When animations are sampled, in seconds."),
    field<&Document::camera>("camera", kCamera),
    step<shareWithPictures>(),
    include<&Document::picture>(kPictureFields),
    field<&Document::yUp>("yAxis", choice<kYAxisIsUp>(), "Which way y counts in the scene."),
    field<&Document::lights>("lights", kLights, "Replaces the default lighting; [] is unlit."),
    field<&Document::environment>("environment", kEnvironment),
    field<&Document::depthTest2d>("depthTest2d", kBoolean, "2D nodes test and write depth."),
    field<&Document::view>("view", choice<kViewModes>(), "What the picture's pixels show."),
    field<&Document::textures>("textures", kTextures,
                               R"(Pictures that are rendered first, and read as "texture:NAME".)"),
    field<&Document::frames>(
        "frames", kFrames,
        R"(Frame i is sampled at time + i / fps. "source": as its first animated image.)"),
    field<&Document::fonts>("fonts", kFonts, "Font files that its texts can name."),
    field<&Document::batching>("batching", choice<kBatchings>(),
                               "Which draws may share a GL call. All give the same pixels."),
    field<&Document::output>("output", kOutput),
    fieldReadElsewhere("params", kParams,
                       "Makes the document a template, whose strings may hold {{name}}."),
    field<&Document::strict>("strict", kBoolean, "Warnings become errors."),
    field<&Document::expect>("expect", kExpectation),
    lastStep<checkFramesFit>(),
};

}  // namespace

constexpr Table<Document> kDocumentFields{
    {.noun = "a document",
     .description = "A picture for offstage to render. Pixels from the top left, degrees "
                    "clockwise. null means absent.",
     .manual = "documents.md#fields"},
    kDocumentRows};

const FieldIndex& documentFields() {
  static const FieldIndex index(kDocument);
  return index;
}

}  // namespace offstage::protocol
