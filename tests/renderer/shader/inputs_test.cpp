#include "renderer/image/output/encode.hpp"
#include "tests/renderer/shader/shaders.hpp"

namespace offstage {
namespace {

const std::string kManyUniforms =
    "uniform float amount, unused; uniform vec3 tint; uniform int count; uniform bool on;"
    "uniform uvec2 pair; uniform mat2x3 turn; uniform vec4 palette[2];" +
    mainImage(
        "c = vec4(amount + tint.b, float(count + int(pair.y)) / 255.0,"
        "on ? turn[1].x / 255.0 + palette[1].g : 0.0, 1);");

TEST(ShaderUniforms, EachTypeIsSet) {
  EXPECT_EQ(shadedBy(kManyUniforms,
                     R"(,"uniforms":{"amount":0.2,"unused":1,"tint":"#000010","count":-3,"on":true,
                     "pair":[1,10],"turn":[[1,2,3],[4,5,6]],"palette":["red","#002000"],"iMouse":[1,2,3,4]})"),
            (Rgba{51 + 16, 7, 4 + 32, 255}));
}

TEST(ShaderUniforms, AWrongOneIsNamed) {
  using enum ErrorCode;
  for (const auto& [name, value, code, message] :
       std::vector<std::tuple<std::string, std::string, ErrorCode, std::string>>{
           {"amuont", "1", UnknownKey, R"(did you mean "amount"?)"},
           {"iResolution", "[1,1,1]", UnknownKey, "cannot be set"},
           {"amount", "[1]", WrongType, "takes a number; got an array"},
           {"amount", R"("red")", WrongType, "got a colour"},
           {"amount", R"("much")", WrongType, "Expected a number"},
           {"unused", "true", WrongType, "got true"},
           {"tint", "[1,2]", InvalidValue,
            "vec3, which takes an array of 3 numbers or a colour; got 2"},
           {"tint", "1", WrongType, "got a single value"},
           {"count", "1.5", InvalidValue, "a whole number; got 1.5"},
           {"pair", "[1,-1]", InvalidValue, "from 0 up; got -1"},
           {"on", "1", WrongType, "a boolean"},
           {"palette", "[[1,2,3],[1,2,3,4,5]]", InvalidValue, "an inner array of 3"}}) {
    const Error error = refusalOf(
        shaderDocument(kManyUniforms, fmt::format(R"(,"uniforms":{{"{}":{}}})", name, value)));
    EXPECT_EQ(error.code, code) << error.detail;
    EXPECT_EQ(error.pointer, "/scene/shader/uniforms/" + name);
    EXPECT_THAT(error.detail, testing::AllOf(HasSubstr('"' + name + '"'), HasSubstr(message)));
  }
}

TEST(ShaderUniforms, AKeptProgramKeepsNoValue) {
  const std::string code =
      "uniform float red, green = 0.2;" + mainImage("c = vec4(red, green, iMouse.x, 1);");
  EXPECT_EQ(shadedBy(code, R"(,"uniforms":{"red":1,"iMouse":[1,0,0,0]})"),
            (Rgba{255, 51, 255, 255}));
  EXPECT_EQ(shadedBy(code, R"(,"uniforms":{"green":1})"), kLime);
  EXPECT_EQ(shadedBy(code), (Rgba{0, 51, 0, 255}));
}

TEST(ShaderUniforms, AreAnimatedAndFollowTheTime) {
  const std::string shader =
      shaderMember("uniform vec3 tint; uniform int steps; uniform vec2 pair;" +
                       mainImage("c = vec4(tint.r, vec2(float(steps) + pair.y, iTime * 100.0 + "
                                 "float(iFrame)) / 255.0, 1);"),
                   R"(,"uniforms":{"pair":[0,0]})");
  const RenderedFrame frame = render(R"({"width":4,"height":4,"time":0.2,"scene":{)" + shader + R"(,
      "animate":{"shader.uniforms.tint":{"keys":[[0,"black"],[1,"red"]]},
                 "shader.uniforms.steps":{"keys":[[0,0],[1,9]]},
                 "shader.uniforms.pair.1":{"keys":[[0,0],[1,100]]}}}})");
  EXPECT_EQ(pixelAt(frame.image, 0, 0), (Rgba{51, 2 + 20, 20 + 12, 255}));
}

TEST(ShaderUniforms, TakeParamsUnderAnyNameAndCodeTakesNoText) {
  const auto withParams = [](const std::string& scene) {
    return R"({"params":{"n":{"type":"number","default":1},"hue":{"type":"color","default":"blue"},
        "word":{"type":"string","default":"1"}},"width":4,"height":4,"scene":{)" +
           scene + "}}";
  };
  const std::string shader =
      shaderMember("uniform float type, text; uniform vec4 src;" +
                       mainImage("c = src + vec4(type * text, {{n}}, 0, 0);"),
                   R"(,"uniforms":{"type":"{{n}}","text":"{{n}}","src":"{{hue}}"})");
  EXPECT_EQ(pixelAt(render(withParams(shader)).image, 0, 0), kOpaqueWhite);
  EXPECT_THAT(refusalOf(withParams(shaderMember(mainImage("c = vec4({{word}});")))).detail,
              HasSubstr("would run as code"));
  for (const char* more :
       {R"(,"channels":["{{word}}"]})",
        R"(,"channels":["a"]},"animate":{"shader.channels.0":{"keys":[[0,"{{word}}"]]}})"}) {
    EXPECT_THAT(refusalOf(withParams(std::string(R"("shader":{"code":"")") + more)).detail,
                HasSubstr("not declared as an asset"));
  }
}

// Its top row is red and lime, and its bottom row blue and a colour with no alpha.
Files channelFiles() {
  return {{"four.png", pngOf(imageOf({2, 2}, [](int x, int y) {
             return std::array{kRed, kLime, kBlue, Rgba{10, 20, 30, 0}}[2 * y + x];
           }))}};
}

TEST(ShaderChannels, AreImagesWithYUpAndStraightAlpha) {
  const auto read = [](const std::string& expression, const std::string& channels) {
    return shadedBy(mainImage("c = " + expression + ";"),
                    R"(,"opaque":true,"channels":)" + channels, channelFiles());
  };
  EXPECT_EQ(read("texture(iChannel1, vec2(0.25, 0.75))", R"(["four.png"])"), kRed);
  EXPECT_EQ(read("texelFetch(iChannel3, ivec2(1, 0), 0)", R"([null,null,"four.png"])"),
            (Rgba{10, 20, 30, 255}));
  EXPECT_EQ(read("texture2D(iChannel1, vec2(1.25, 0.75))", R"(["four.png"])"), kRed);
  EXPECT_EQ(read("texture(iChannel1, vec2(1.25, 0.75))", R"([{"src":"four.png","repeat":false}])"),
            kLime);
  EXPECT_EQ(read("texture(iChannel2, vec2(0.45))",
                 R"(["four.png",{"src":"four.png","sampling":"nearest"}])"),
            kBlue);
  EXPECT_EQ(read("vec4(iChannelResolution[1].x, iChannelResolution[0].y, textureSize(iChannel1, "
                 "99).x, 0) / 255.0",
                 R"(["four.png"])"),
            (Rgba{2, 4, 1, 255}));
  EXPECT_EQ(refusalOf(shaderDocument(mainImage(""), R"(,"channels":[null,"no.png"])")).pointer,
            "/scene/shader/channels/1");
}

TEST(ShaderChannels, WarnOfAJpegThatLacksItsLastBytes) {
  const auto noiseAt = [](int x, int y) { return Rgba{x * 53 % 256, y * 97 % 256, 0, 255}; };
  const std::string whole = encodeImage(imageOf({64, 64}, noiseAt), {protocol::ImageFormat::Jpeg});
  const std::string shader =
      shaderMember(mainImage("c = texture(iChannel1, p / 64.0);"), R"(,"channels":["a.jpg"])");
  const auto frameOf = [&](const std::string& file) {
    return renderScene({64, 64}, R"({"width":64,"height":64,)" + shader + "}", {{"a.jpg", file}});
  };
  const RenderedFrame frame = frameOf(whole.substr(0, whole.size() - 12));
  EXPECT_EQ(pixelAt(frame.image, 5, 5), pixelAt(frameOf(whole).image, 5, 5));
  ASSERT_EQ(frame.warnings.size(), 1U);
  EXPECT_EQ(frame.warnings[0].code, WarningCode::ImageCutShort);
  EXPECT_EQ(frame.warnings[0].pointer, "/scene/shader/channels/0");
}

TEST(ShaderChannels, CanBeTexturesOfTheDocument) {
  const std::string shader =
      shaderMember(mainImage("c = texture(iChannel1, vec2(0.5));"), R"(,"channels":["texture:b"])");
  EXPECT_EQ(
      pixelAt(render(R"({"width":4,"height":4,"textures":{"a":{"width":4,"height":4,"scene":{)" +
                     shader +
                     R"(}},"b":{"width":2,"height":2,"background":"lime"}},
                           "scene":{"type":"image","src":"texture:a"}})")
                  .image,
              1, 1),
      kLime);
}

TEST(ShaderChannels, HoldNothingOfOtherDrawingsOrRequests) {
  const std::string searching = shaderMember(
      "vec4 all(sampler2D s, ivec2 at) { return texelFetch(s, at, 0) + texelFetch(s, at, 1) +"
      "texelFetch(s, at, -1) + texture(s, vec2(at) / 7.0) + textureLod(s, vec2(at) / 50.0, 3.0); "
      "}" +
      mainImage("ivec2 at = ivec2(p) * 3 - 40; c = all(iChannel0, at) + all(iChannel1, at) +"
                "all(iChannel2, at) + all(iChannel3, at); c = vec4(c.r * 255.0, 0, 0, 1);"));
  const std::string secret =
      shaderMember(mainImage("c = texture(iChannel0, p) + texture(iChannel1, p);"),
                   R"(,"channels":["four.png","four.png","four.png"])");
  renderScene({64, 64}, R"({"type":"rect","width":64,"height":64,"fill":"red",)" + secret + "}",
              channelFiles());
  const RenderedFrame frame = renderList(
      {60, 60},
      R"({"type":"image","src":"four.png"},
      {"type":"pushLayer",)" +
          searching + R"(},{"type":"ellipse","x":5,"width":50,"height":50,"fill":"blue"})",
      channelFiles());
  EXPECT_EQ(frame.image, flatImage({60, 60}, kOpaqueBlack));
  ASSERT_EQ(frame.warnings.size(), 3U);
  EXPECT_EQ(frame.warnings[0].code, WarningCode::MissingChannel);
}

}  // namespace
}  // namespace offstage
