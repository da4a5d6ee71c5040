#include "protocol/read/shader_fields.hpp"

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/shared_choices.hpp"

namespace offstage::protocol {
namespace {

constexpr std::string_view kUniformForms = "a number, a boolean, a colour, or an array of those";

void addUniformItem(const Json& item, Uniform& uniform) {
  if (item.kind() == Json::Kind::Number) {
    uniform.items.emplace_back(readNumber(item));
    uniform.interpolated = uniform.interpolated || item.interpolated();
  } else if (item.kind() == Json::Kind::Boolean) {
    uniform.items.emplace_back(item.boolean());
  } else if (item.kind() == Json::Kind::String &&
             (item.mixedColor() || parseColor(item.string()))) {
    uniform.items.emplace_back(readColor(item));
  } else {
    failType(item, std::string(kUniformForms) + " for the uniform " + quote(uniform.name));
  }
}

Uniform readUniform(const Json& value) {
  Uniform uniform{Place(value), value.key()};
  uniform.isArray = value.kind() == Json::Kind::Array;
  for (const Json& item : uniform.isArray ? value.items() : std::span(&value, 1)) {
    if (item.kind() != Json::Kind::Array) {
      addUniformItem(item, uniform);
      continue;
    }
    uniform.innerLengths.push_back(item.items().size());
    for (const Json& inner : item.items()) addUniformItem(inner, uniform);
  }
  return uniform;
}

std::vector<Uniform> readUniforms(const Json& value) {
  if (value.kind() != Json::Kind::Object) failType(value, "{name: value}");
  std::vector<Uniform> uniforms;
  for (const Json& member : value.items()) {
    if (!isIgnored(member)) uniforms.push_back(readUniform(member));
  }
  return uniforms;
}

constexpr Kind kUniform{
    .name = "uniform",
    .description = "A number, a boolean, a colour, or an array of those. A matrix goes by columns.",
    .schema = R"({"anyOf": ["@number", "@boolean", "@color", {"type": "array", "examples": [[0, 0]],
        "items": {"anyOf": ["@number", "@boolean", "@color", "@numbers"]}}]})",
};
constexpr KindOf<readUniforms> kUniforms{
    {.schema = kItemsByName, .item = &kUniform, .traits = {.colors = true, .ownNames = true}}};

constexpr Row kChannelRows[] = {
    field<&Channel::src>("src", kSource).required(),
    field<&Channel::sampling>("sampling", choice<kSamplings>(), "nearest does not filter it."),
    field<&Channel::repeat>("repeat", kBoolean, "If false, its edge goes on beyond 0 and 1."),
};
constexpr Table<Channel> kChannelFields{{.noun = "a channel", .manual = "shaders.md#channels"},
                                        kChannelRows};

std::array<std::optional<Channel>, 3> readChannels(const Json& value, ReadContext& context) {
  constexpr std::string_view kForm = "an array of up to 3 images, for iChannel1 to iChannel3";
  std::array<std::optional<Channel>, 3> channels;
  const std::span<const Json> items = readArray(value, kForm);
  if (items.size() > channels.size()) failValue(value, kForm);
  for (size_t i = 0; i < items.size(); ++i) {
    if (isAbsent(items[i])) continue;
    channels[i] = items[i].kind() == Json::Kind::Object
                      ? readObject<kChannelFields>(items[i], context)
                      : Channel{.src = readName(items[i])};
    channels[i]->place = Place(items[i]).member("src");
  }
  return channels;
}

constexpr Kind kChannel{
    .name = "channel", .schema = R"({"anyOf": ["@source", "@object"]})", .table = &kChannelFields};
constexpr KindOf<readChannels> kChannels{{
    .schema =
        R"({"type": ["array", "null"], "items": "@item", "maxItems": 3, "examples": [["a.png"]]})",
    .item = &kChannel,
    .traits = {.asset = true},
}};

void expectOneSource(Shader& shader, ObjectReader& reader) {
  shader.place = Place(reader.json());
  reader.exclude("code", {"src"});
  if (shader.src.empty()) reader.expect("code");
}

constexpr Row kShaderRows[] = {
    field<&Shader::code>("code", kString, "GLSL that defines mainImage.")
        .forExample(R"("void mainImage(out vec4 color, in vec2 place) { color = vec4(1); }")"),
    field<&Shader::src>("src", kSource, "A file of GLSL, in place of `code`."),
    step<expectOneSource>(),
    field<&Shader::uniforms>("uniforms", kUniforms, "Values for the uniforms that it declares."),
    field<&Shader::channels>("channels", kChannels, "Images for iChannel1 to iChannel3."),
    field<&Shader::opaque>("opaque", kBoolean,
                           "Ignores the alpha that it gives, as Shadertoy does."),
};

}  // namespace

constexpr Table<Shader> kShaderFields{
    {.noun = "a shader",
     .manual = "shaders.md#fields",
     .schema = R"({"if": {"required": ["src"]}, "else": {"required": ["code"]}})"},
    kShaderRows};

std::shared_ptr<const Shader> readShader(const Json& value, ReadContext& context) {
  return std::make_shared<const Shader>(readObject<kShaderFields>(value, context));
}

}  // namespace offstage::protocol
