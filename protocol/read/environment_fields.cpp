#include "protocol/read/environment_fields.hpp"

#include "protocol/animation/track.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/sample_animated.hpp"

namespace offstage::protocol {
namespace {

constexpr Row kEnvironmentRows[] = {
    field<&Environment::src>("src", kSource, "A Radiance .hdr panorama. Without it, the studio."),
    field<&Environment::intensity>("intensity", kLength, "Multiplies its light."),
    field<&Environment::rotation>("rotation", kNumber, "Degrees counter-clockwise about y."),
    fieldReadElsewhere("animate", kAnimations, "Animations by property, as a node's are."),
};

Environment readStillEnvironment(const Json& value, ReadContext& context) {
  Environment environment = readObject<kEnvironmentFields>(value, context);
  if (environment.src == kStudio) environment.src.reset();
  return environment;
}

}  // namespace

constexpr Table<Environment> kEnvironmentFields{
    {.noun = "the environment", .manual = "materials.md#environment"}, kEnvironmentRows};

Environment readEnvironment(const Json& value, ReadContext& context) {
  constexpr std::string_view kAllowed = R"("studio", or {"src": "NAME.hdr"})";
  if (value.kind() == Json::Kind::String) {
    if (value.string() != kStudio) failValue(value, kAllowed);
    return {};
  }
  if (value.kind() != Json::Kind::Object) failType(value, kAllowed);
  const Json* animate = value.find("animate");
  if (animate == nullptr) return readStillEnvironment(value, context);
  const auto check = [](const Json& trial, ReadContext& own) { readStillEnvironment(trial, own); };
  return readStillEnvironment(sampleAnimated(value, *animate, check, context), context);
}

}  // namespace offstage::protocol
