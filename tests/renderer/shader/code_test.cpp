#include <fmt/core.h>

#include "tests/renderer/shader/shaders.hpp"

namespace offstage {
namespace {

using testing::StartsWith;

TEST(ShaderCode, AMistakeIsOnTheUsersOwnLine) {
  const std::string code =
      "/* one\n two */\n#define HALF(x) \\\n  (0.5 * (x))\n#if 0\n' junk\n#endif\n"
      "void mainImage(out vec4 c, in vec2 p) {\n  for (int i; i < 2; ++i) c.r += HALF(\n1.0);\n"
      "  c.g = nowhere;\n}\n";
  const Error error = refusalOf(shaderDocument(code));
  EXPECT_EQ(error.code, ErrorCode::InvalidShader);
  EXPECT_EQ(error.pointer, "/scene/shader/code");
  EXPECT_THAT(messageOf(error), StartsWith("shader: line 11: "));
  EXPECT_THAT(error.detail, HasSubstr(R"(in "c.g = nowhere;")"));
  EXPECT_EQ(shadedBy(mainImage("c = vec4(1, 0, 0, 1);")), kRed);
}

TEST(ShaderCode, EachKindOfMistakeIsNamed) {
  const std::string empty = "\n" + mainImage("");
  for (const auto& [code, message] : std::vector<std::pair<std::string, std::string>>{
           {"void main() {}", "must define void mainImage(out vec4"},
           {"void mainImage(vec3 p) {}", "mainImage must be declared as"},
           {"\nfloat f() { return sin(1.0; }" + empty, "line 2: this ( has no )"},
           {"\n\n/* open" + empty, "line 3: this /* has no */"},
           {"#ifdef A" + empty, "line 1: this #if has no #endif"},
           {"#include <noise>" + empty, "line 1: there is no #include"},
           {"\nfloat a = −1.0;" + empty, "line 2: \"−\" may stand only in a comment"},
           {"uniform sampler2D mine;" + empty, "line 1: \"mine\" cannot be a uniform"},
           {"in vec2 uv;" + empty, "line 1: a shader has no inputs but"},
           {"\n" + mainImage("gl_FragColor = vec4(1);"), "line 2: \"gl_FragColor\" cannot be used"},
           {mainImage("offstage_turns = 0;"), "\"offstage_turns\" cannot be used"},
           {mainImage("vec4 all[100000];"), "at most 4096 numbers"},
           {"\n" + mainImage("c = texture(iChannel0, 1.0);"), "line 2: no matching function"},
           {"float f() { return f(); }\n" + mainImage("c.r = f();"), "recursion"}}) {
    EXPECT_THAT(mistakeIn(code), HasSubstr(message)) << code;
  }
}

TEST(ShaderCode, AMistakeShowsEvenIfTheBoxDoesNot) {
  for (const char* hidden : {R"("x":500)", R"("opacity":0)", R"("scale":0)"}) {
    EXPECT_EQ(refusalOf(fmt::format(R"({{"width":4,"height":4,"scene":{{"width":4,{},{}}}}})",
                                    hidden, shaderMember(mainImage("c = 1;"))))
                  .code,
              ErrorCode::InvalidShader);
  }
}

TEST(ShaderCode, AFileIsReadAsPeopleSaveIt) {
  const std::string document = R"({"width":4,"height":4,"scene":{"shader":{"src":"a.glsl"}}})";
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string head = fmt::format(
        "\xef\xbb\xbf#version 300 es{0}// caf\xe9 日本語{0}precision highp float;{0}"
        "#define RED \\{0}\u00a0vec4(1, 0, 0, 1){0}",
        end);
    const Files good{{"a.glsl", head + mainImage("c = RED;")}};
    EXPECT_EQ(pixelAt(render(document, good).image, 0, 0), kRed);
    const Error error = refusalOf(document, {{"a.glsl", head + mainImage("c = BLUE;")}});
    EXPECT_THAT(messageOf(error), StartsWith(R"(shader "a.glsl": line 6: )"));
    EXPECT_EQ(error.pointer, "/scene/shader/src");
  }
  EXPECT_THAT(refusalOf(document, {{"a.glsl", "\xff\xfev"}}).detail, HasSubstr("UTF-16"));
}

TEST(ShaderCode, MacrosExpandAsInC) {
  EXPECT_EQ(
      shadedBy("#define CAT(a, b) a##b\n#define TWICE(f, x) f(f(x))\n#define ADD(x) (x + 1.0)\n"
               "#define N 2\n#if defined(N) && N * 3 == 6 && !defined M\nfloat one = 1.0;\n"
               "#elif 1\n#error no\n#endif\n#define one (one * 10.0)\n#define ID(x) x\n"
               "float first = ID(ID(one));\n#undef one\n" +
               mainImage("c = CAT(vec, 4)(TWICE(ADD, one), first, __LINE__, 255) / 255.0;")),
      (Rgba{3, 10, 14, 255}));
}

TEST(ShaderCode, CodeThatWouldTakeLongToCompileIsRefusedAtOnce) {
  std::string calls = "float f0(float x) { return sin(x); }\n";
  std::string macros = "#define M0 1.0\n";
  for (int i = 1; i <= 40; ++i) {
    calls += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}\n", i, i - 1);
    macros += fmt::format("#define M{0} M{1} + M{1}\n", i, i - 1);
  }
  EXPECT_THAT(mistakeIn(calls + mainImage("c.r = f40(p.x);")), HasSubstr("too long to compile"));
  EXPECT_THAT(mistakeIn(macros + mainImage("c.r = M40;")), HasSubstr("line 42: the macros make"));
}

TEST(ShaderCode, WhatIsNotWrittenIsZero) {
  EXPECT_EQ(shadedBy(mainImage("")), kClear);
  EXPECT_EQ(
      shadedBy("#define F float\nconst ivec2 V = ivec2(1, 2); const int N = 2 * V.y;\nstruct S { "
               "vec2 a[N - 1]; mat2 m; };\n"
               "F global; void keep(out F x) {}\nF none(F x) { if (x < 0.0) return 1.0; }\n" +
               mainImage("F sum; for (F i; i < 3.0; ++i) { F x, y[N]; S s; F o = 1.0; keep(o);"
                         "sum += x + y[int(i)] + s.a[1].y + s.m[1][1] + o + global + none(p.x);"
                         "x = y[1] = y[2] = s.a[1].y = s.m[1][1] = 1.0; }"
                         "c = vec4(sum == 0.0, 0, 0, 1);")),
      kRed);
  EXPECT_EQ(shadedBy(mainImage("c = vec4(2, sqrt(-p.x), -1, 3);")), kRed);
}

TEST(ShaderCode, ALargeVariableIsZeroToo) {
  EXPECT_EQ(
      shadedBy(
          "struct S { vec2 a[40]; }; S[2] first, second; float seen = second[1].a[39].y;"
          "void keep(out float all[300]) {}" +
          mainImage("float sum = seen; for (int i = 0; i < 3; ++i) {"
                    "float big[300], last = big[299 - i], other[300]; other[i] = 1.0; keep(other);"
                    "sum += last + other[i] + first[i].a[i].x; big[298 - i] = 1.0; }"
                    "c = vec4(sum == 0.0, 0, 0, 1);")),
      kRed);
}

TEST(ShaderCode, AnIndexStaysInItsArray) {
  EXPECT_EQ(
      shadedBy(
          "uniform float given[2]; uniform int far;" +
              mainImage("float own[] = float[](3.0, 4.0); vec2 v = vec2(5, 6); int i = 0;"
                        "own[i++ - far] += 10.0; mat2 m = mat2(v, v + 1.0);"
                        "c = vec4(given[far], own[-far], m[i++][far] + float(i), 255) / 255.0;"),
          R"(,"uniforms":{"given":[1,2],"far":1000})"),
      (Rgba{2, 13, 9, 255}));
}

TEST(ShaderCode, ALoopRunsToItsEndOrTheRenderIsRefused) {
  const auto counting = [](int turns) {
    return mainImage(
        fmt::format("int n = 0; for (int i = int(p.y) / 9; i < {0}; ++i) n += i & 1;"
                    "c = vec4(n == {0} / 2, 0, 0, 1);",
                    turns));
  };
  EXPECT_EQ(shadedBy(counting(65'000)), kRed);
  for (const std::string& code :
       {counting(66'000), mainImage("for (;;) {}"), mainImage("do c.r += 0.0; while (p.x > 0.0);"),
        "#define FOREVER while (true)\n" + mainImage("FOREVER FOREVER c += 1.0;"),
        mainImage("if (p.x > 3.0 && p.y > 3.0) while (c.r < 1.0) c.g += 1.0;")}) {
    EXPECT_THAT(mistakeIn(code), HasSubstr("a loop does not end")) << code;
  }
  EXPECT_EQ(shadedBy(mainImage("c = vec4(1); while (true) if (p.x > 0.0) discard;")), kClear);
}

// Each pixel is within the limit. llvmpipe adds up the turns of neighbours, and a GPU does not.
TEST(ShaderCode, ALoopThatTheDriverCutsShortGivesNoWrongPicture) {
  const std::string document = shaderDocument(
      mainImage("int n = 0, odd = int(p.x) & 1; for (int i = 0; i < 40000 * odd; ++i) n += i & 1;"
                "for (int i = 0; i < 40000 * (1 - odd); ++i) n += i & 1;"
                "c = vec4(n == 20000, 0, 0, 1);"));
  try {
    EXPECT_EQ(render(document).image, flatImage({4, 4}, kRed));
  } catch (const Error& error) {
    EXPECT_THAT(error.detail, HasSubstr("a loop does not end"));
  }
}

}  // namespace
}  // namespace offstage
