#include "protocol/read/picture_fields.hpp"

#include <optional>

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/camera_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/draw_list_fields.hpp"
#include "protocol/read/node_fields.hpp"

namespace offstage::protocol {
namespace {

// Absent for "auto".
std::optional<int> readSide(const Json& value, ReadContext& context) {
  constexpr std::string_view kAllowed = R"(a whole number of pixels from 1 up, or "auto")";
  if (isAuto(value)) return std::nullopt;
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

}  // namespace

constexpr Table<Picture> kPictureFields{{.name = "picture", .manual = "documents.md#fields"},
                                        kPictureRows};

PixelSize fixedSizeOf(const Picture& picture, const ReadContext& context) {
  return outputSize({1.0 * *picture.width, 1.0 * *picture.height}, context.pixelRatio,
                    context.limits());
}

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

}  // namespace offstage::protocol
