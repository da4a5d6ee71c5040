#include "protocol/read/drawables/mesh_pose_fields.hpp"

#include "protocol/animation/track.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

constexpr Row kMeshAnimationRows[] = {
    field<&MeshAnimation::name>("name", kClipName).byDefault("0"),
    field<&MeshAnimation::speed>("speed", kNumber,
                                 "Multiplies the time. If negative, it plays from the end."),
    field<&MeshAnimation::repeat>("repeat", choice<kRepeats>(), "What follows its end."),
};

bool isClipName(const Json& value) {
  return value.kind() == Json::Kind::String || value.kind() == Json::Kind::Number;
}

}  // namespace

constexpr Table<MeshAnimation> kMeshAnimationFields{
    {.noun = "a mesh's animation", .manual = "models.md#animation"}, kMeshAnimationRows};

ClipName readClipName(const Json& value) {
  if (!isClipName(value)) failType(value, "a clip's name or number");
  if (value.kind() == Json::Kind::String) return readName(value);
  return readInteger(value, kNotNegative);
}

MeshAnimation readMeshAnimation(const Json& value, ReadContext& context) {
  if (value.kind() == Json::Kind::Object) return readObject<kMeshAnimationFields>(value, context);
  if (!isClipName(value)) failType(value, "a clip's name or number, or {name, speed, repeat}");
  return {readClipName(value)};
}

std::vector<std::string_view> readNodeNames(const Json& value) {
  std::vector<std::string_view> names;
  for (const Json& item : readArray(value, "an array of the names of a model's nodes")) {
    if (!isAbsent(item)) names.push_back(readName(item));
  }
  return names;
}

}  // namespace offstage::protocol
