#include <string>
#include <string_view>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/model/emitter.hpp"
#include "protocol/read/drawables/drawable_types.hpp"

namespace offstage::protocol {
namespace {

void setEmitter(Particles& particles, std::string_view key, double value) {
  particles.settings.push_back({emitterMember(key), value});
}

// Editors write their flags as numbers too.
bool readEditorFlag(const Json& value) {
  return value.kind() == Json::Kind::Number ? readNumberIn(value, kFraction) != 0
                                            : readBoolean(value);
}

constexpr Kind kEditorFlag{
    .schema = R"({"$ref": "@placeholder", "type": ["boolean", "number", "string", "null"],
        "minimum": 0, "maximum": 1, "examples": [true]})",
    .traits = {.jumps = true}};

constexpr Row emitterField(std::string_view name, const Kind& kind, std::string_view description) {
  Row row{.name = name, .kind = kind, .description = description, .owner = typeTag<Particles>()};
  row.read = [](const Row& self, void* owner, const Json& value, ObjectReader&) {
    const double number = self.kind.scalar == Kind::Scalar::Integer
                              ? readInteger(value, self.kind.range)
                              : readNumberIn(value, self.kind.range);
    setEmitter(*static_cast<Particles*>(owner), self.name, number);
  };
  return row;
}

constexpr Row emitterField(std::string_view name, std::string_view description) {
  return emitterField(name, kNumber, description);
}

constexpr Row emitterVariance(std::string_view name) {
  return emitterField(name, "How far a particle's value may lie to either side.");
}

constexpr Row emitterChannel(std::string_view name) { return emitterField(name, "From 0 to 1."); }

// Its numbers name things, so an animation does not mix them.
constexpr Row emitterCode(std::string_view name, Range range, std::string_view description) {
  return emitterField(name, integer(range), description).withTraits({.jumps = true});
}

void readWholeColor(Particles& particles, const Json& value, std::string_view prefix) {
  const Color color = readColor(value);
  for (const auto& [channel, amount] :
       {std::pair{"Red", color.r}, {"Green", color.g}, {"Blue", color.b}, {"Alpha", color.a}}) {
    setEmitter(particles, std::string(prefix) + channel, amount);
  }
}

void readStartColor(Particles& particles, const Json& value, ObjectReader& /*reader*/) {
  readWholeColor(particles, value, "startColor");
}

void readFinishColor(Particles& particles, const Json& value, ObjectReader& /*reader*/) {
  readWholeColor(particles, value, "finishColor");
}

void readRotationIsDir(Particles& particles, const Json& value, ObjectReader& /*reader*/) {
  setEmitter(particles, "rotationIsDir", readEditorFlag(value) ? 1 : 0);
}

// Its row comes before those of the two factors, which therefore replace it.
void readBlendAdditive(Particles& particles, const Json& value, ObjectReader& /*reader*/) {
  const bool adds = readEditorFlag(value);
  setEmitter(particles, "blendFuncSource", adds ? 770 : 1);
  setEmitter(particles, "blendFuncDestination", adds ? 1 : 771);
}

template <auto kCheck>
void checkIgnoredKey(Particles& /*particles*/, const Json& value, ObjectReader& /*reader*/) {
  kCheck(value);
}

constexpr std::string_view kIgnoredKey = "Editors write it. It has no effect, as in the engine.";

constexpr Row kParticleMotionRows[] = {
    emitterCode("emitterType", {0, 1}, "0 for gravity mode, 1 for radius mode."),
    emitterField("angle", "Degrees counter-clockwise from the right."),
    emitterVariance("angleVariance"),
    emitterCode("yCoordFlipped", {-1, 1}, "-1 reverses the motion, as in the engine."),
    emitterCode("positionType", {0, 2},
                "With 0 or 1, particles stay behind when x and y are animated. 2 carries them."),
    emitterField("sourcePositionx", "Where the emitter is, if the node has no x or y."),
    emitterField("sourcePositiony", "Where the emitter is, if the node has no x or y."),
    emitterVariance("sourcePositionVariancex"),
    emitterVariance("sourcePositionVariancey"),
    emitterField("speed", "In pixels a second."),
    emitterVariance("speedVariance"),
    emitterField("gravityx", "Acceleration to the right."),
    emitterField("gravityy", "Acceleration upwards, whichever way y counts."),
    emitterField("radialAcceleration", "Away from the emitter."),
    emitterVariance("radialAccelVariance"),
    emitterField("tangentialAcceleration", "Counter-clockwise round the emitter."),
    emitterVariance("tangentialAccelVariance"),
    fieldReadBy<readRotationIsDir>("rotationIsDir", kEditorFlag,
                                   "A particle starts turned the way that it flies."),
    emitterField("maxRadius", "The distance at birth, in radius mode."),
    emitterVariance("maxRadiusVariance"),
    emitterField("minRadius", "The distance at death. -1 keeps that at birth."),
    emitterVariance("minRadiusVariance"),
    emitterField("rotatePerSecond", "Degrees counter-clockwise round the emitter."),
    emitterVariance("rotatePerSecondVariance"),
};
constexpr Table<Particles> kParticleMotionFields{{.manual = "particles.md#motion"},
                                                 kParticleMotionRows};

constexpr Row kParticleLookRows[] = {
    emitterField("startParticleSize", "The side of its square at birth."),
    emitterVariance("startParticleSizeVariance"),
    emitterField("finishParticleSize", "The side at death. -1 keeps that at birth."),
    emitterVariance("finishParticleSizeVariance"),
    emitterField("rotationStart", "Degrees clockwise at birth."),
    emitterVariance("rotationStartVariance"),
    emitterField("rotationEnd", "Degrees clockwise at death."),
    emitterVariance("rotationEndVariance"),
    fieldReadBy<readStartColor>("startColor", kColor, "Sets the four channels at birth."),
    fieldReadBy<readFinishColor>("finishColor", kColor, "Sets the four channels at death."),
    emitterChannel("startColorRed"),
    emitterChannel("startColorGreen"),
    emitterChannel("startColorBlue"),
    emitterChannel("startColorAlpha"),
    emitterVariance("startColorVarianceRed"),
    emitterVariance("startColorVarianceGreen"),
    emitterVariance("startColorVarianceBlue"),
    emitterVariance("startColorVarianceAlpha"),
    emitterChannel("finishColorRed"),
    emitterChannel("finishColorGreen"),
    emitterChannel("finishColorBlue"),
    emitterChannel("finishColorAlpha"),
    emitterVariance("finishColorVarianceRed"),
    emitterVariance("finishColorVarianceGreen"),
    emitterVariance("finishColorVarianceBlue"),
    emitterVariance("finishColorVarianceAlpha"),
    fieldReadBy<readBlendAdditive>("blendAdditive", kEditorFlag, "true is 770 and 1."),
    emitterCode("blendFuncSource", {0, 776}, "GL's number for the factor, such as 770."),
    emitterCode("blendFuncDestination", {0, 776}, "Likewise: 1 adds, and 771 covers."),
    field<&Particles::textureFileName>("textureFileName", kSource, "The image of a particle."),
    field<&Particles::textureImageData>("textureImageData", kString,
                                        "That image in base64, which may be gzipped first."),
};
constexpr Table<Particles> kParticleLookFields{{.manual = "particles.md#look"}, kParticleLookRows};

void completeParticles(Particles& particles, ObjectReader& reader) {
  particles.time = reader.context().time;
  particles.isPlaced = reader.find("x") != nullptr || reader.find("y") != nullptr;
  const auto has = [&](std::string_view key) { return reader.find(key) != nullptr; };
  if (has("maxRadius") && !has("emitterType") && !has("speed") && !has("src")) {
    setEmitter(particles, "emitterType", Emitter::kRadiusEmitter);
  }
}

constexpr Row kParticlesRows[] = {
    field<&Particles::src>("src", kSource, "A plist. The other fields replace its values."),
    field<&Particles::seed>("seed", integer(kAnyNumber), "Picks the random values.")
        .withTraits({.jumps = true}),
    emitterField("maxParticles", integer({0, kMostParticles}), "The most that are alive at once."),
    emitterField("particleLifespan", "In seconds."),
    emitterVariance("particleLifespanVariance"),
    emitterField("emissionRate", kLength, "A second. By default, maxParticles in each lifespan."),
    emitterField("duration", "Seconds for which it emits. -1, the default, is for ever."),
    fieldReadBy<checkIgnoredKey<readString>>("configName", kString, kIgnoredKey),
    fieldReadBy<checkIgnoredKey<readEditorFlag>>("absolutePosition", kEditorFlag, kIgnoredKey),
    include(kParticleMotionFields),
    include(kParticleLookFields),
    step<completeParticles>(),
};

}  // namespace

constexpr Table<Particles> kParticlesFields{
    {.name = "particles",
     .type = "particles",
     .description = "A cocos2d-x particle system at the document's time.",
     .manual = "particles.md#fields"},
    kParticlesRows};

}  // namespace offstage::protocol
