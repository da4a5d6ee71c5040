#include "protocol/read/document_fields.hpp"

#include <fmt/core.h>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/space_fields.hpp"
#include "protocol/read/drawables/font_fields.hpp"
#include "protocol/read/environment_fields.hpp"
#include "protocol/read/expectation_fields.hpp"
#include "protocol/read/output_fields.hpp"
#include "protocol/read/picture_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<Batching> kBatchings[] = {
    {"reorder", Batching::Reorder}, {"adjacent", Batching::Adjacent}, {"off", Batching::Off}};
constexpr Choice<ViewMode> kViewModes[] = {{"color", ViewMode::Color},
                                           {"normals", ViewMode::Normals},
                                           {"depth", ViewMode::Depth},
                                           {"overdraw", ViewMode::Overdraw}};
constexpr Choice<bool> kYAxisIsUp[] = {{"down", false}, {"up", true}};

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

// Only the first reading takes its time from the document. The caller gives that of a later one.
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
