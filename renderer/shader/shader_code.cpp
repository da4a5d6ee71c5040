#include "renderer/shader/shader_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "protocol/base/error.hpp"
#include "renderer/shader/guards.hpp"
#include "renderer/shader/preprocess.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kLongestSource = 512 << 10;
constexpr double kMostInlinedTokens = 500'000;

// The first extension gives vectors a length(), and the second has functions of GLSL ES 3.00.
constexpr std::string_view kShaderHead =
    "#version 330 core\n"
    "#extension GL_ARB_shading_language_420pack : enable\n"
    "#extension GL_ARB_shading_language_packing : enable\n";
constexpr std::string_view kBeforeCode =
#include "before.glsl.inc"
    ;
constexpr std::string_view kAfterCode =
#include "after.glsl.inc"
    ;

constexpr std::string_view kSignature = "void mainImage(out vec4 fragColor, in vec2 fragCoord)";

struct ShadertoyUniform {
  std::string_view name;
  std::string_view type;
  std::optional<int> length;
};

constexpr std::array<ShadertoyUniform, 11> kShadertoyUniforms{{
    {"iResolution", "vec3"},
    {"iTime", "float"},
    {"iGlobalTime", "float"},
    {"iTimeDelta", "float"},
    {"iFrame", "int"},
    {"iFrameRate", "float"},
    {"iMouse", "vec4"},
    {"iDate", "vec4"},
    {"iSampleRate", "float"},
    {"iChannelTime", "float", 4},
    {"iChannelResolution", "vec3", 4},
}};

// Declares those of Shadertoy's inputs that the code names and does not declare itself.
class InputDeclarer {
 public:
  InputDeclarer(const glsl::EditedCode& code, const glsl::Declarations& declarations)
      : own_(declarations.globalNames) {
    for (const glsl::Token& token : code.between(0, code.size())) {
      if (token.text.starts_with('i')) ++uses_[token.text];
    }
  }

  std::string uniforms(ShaderCode& shader) const {
    std::string text;
    for (const auto& [view, type, length] : kShadertoyUniforms) {
      const std::string name(view);
      if (!uses_.contains(name) || own_.contains(name)) continue;
      shader.uniforms.push_back({name, std::string(type), *GlslType::named(type), length});
      text += fmt::format("uniform {} {}{};\n", type, name, length ? "[4]" : "");
    }
    return text;
  }

  std::string channels(ShaderCode& shader, std::string_view type) const {
    std::string text;
    for (size_t i = 0; i < kChannelCount; ++i) {
      const std::string name = fmt::format("iChannel{}", i);
      const auto used = uses_.find(name);
      shader.readsChannel[i] = used != uses_.end() && used->second > (own_.contains(name) ? 1 : 0);
      if (!own_.contains(name)) text += fmt::format("uniform {} {};\n", type, name);
    }
    return text;
  }

 private:
  const std::set<std::string>& own_;
  std::map<std::string, int> uses_;
};

void checkEntry(const glsl::Declarations& declarations) {
  if (std::ranges::count(declarations.functions, "mainImage", &glsl::Function::name) > 0) return;
  throw Error(ErrorCode::InvalidShader, fmt::format("the code must define {}", kSignature));
}

std::string_view trimmedLine(std::string_view text) {
  text = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<std::string_view> lineOf(std::string_view text, int number) {
  for (; number > 1; --number) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return std::nullopt;
    text.remove_prefix(end + 1);
  }
  return trimmedLine(text);
}

}  // namespace

std::optional<GlslType> GlslType::named(std::string_view name) {
  using enum Scalar;
  const auto isSide = [](char c) { return c >= '2' && c <= '4'; };
  for (const auto& [scalar, single, vector] : {std::tuple{Float, "float", "vec"},
                                               {Int, "int", "ivec"},
                                               {Uint, "uint", "uvec"},
                                               {Bool, "bool", "bvec"}}) {
    if (name == single) return GlslType{scalar};
    if (!name.empty() && isSide(name.back()) && name.substr(0, name.size() - 1) == vector) {
      return GlslType{scalar, name.back() - '0'};
    }
  }
  const bool isMatrix = name.starts_with("mat") &&
                        (name.size() == 4 || (name.size() == 6 && name[4] == 'x')) &&
                        isSide(name[3]) && isSide(name.back());
  if (!isMatrix) return std::nullopt;
  return GlslType{Float, name.back() - '0', name[3] - '0'};
}

bool isShadertoyUniform(std::string_view name) {
  return std::ranges::count(kShadertoyUniforms, name, &ShadertoyUniform::name) > 0;
}

ShaderCode prepareShader(std::string_view source) {
  if (source.size() > kLongestSource) {
    throw Error(ErrorCode::InvalidShader, fmt::format("the code has {} bytes; the most is {}",
                                                      source.size(), kLongestSource));
  }
  ShaderCode shader{digestOfBytes(source), glsl::plainText(source)};
  glsl::EditedCode code(glsl::preprocess(shader.source));
  const glsl::Declarations declarations = glsl::readDeclarations(code);
  checkEntry(declarations);
  glsl::addGuards(code, declarations);
  shader.uniforms = declarations.uniforms;
  shader.hasLoops = glsl::hasLoops(code) || declarations.clearsInLoops;
  shader.inlinedTokens = glsl::inlinedTokensOf(code, declarations);
  if (shader.inlinedTokens > kMostInlinedTokens) {
    throw Error(
        ErrorCode::InvalidShader,
        fmt::format("with each call written out, the code has {:.3g} tokens, and would take "
                    "too long to compile; the most is {}",
                    shader.inlinedTokens, kMostInlinedTokens));
  }

  const InputDeclarer inputs(code, declarations);
  const std::string uniforms = inputs.uniforms(shader);
  shader.unguarded = fmt::format("{}{}{}#line 1\n{}\n", kShaderHead, uniforms,
                                 inputs.channels(shader, "sampler2D"), code.withoutEdits());
  // Our own lines follow the last of the user's.
  shader.guarded = fmt::format(
      "{}#define offstage_mostTurns {}\n#define offstage_hasLoops {:d}\n{}{}{}#line 1\n{}\n#line "
      "{}\n{}",
      kShaderHead, kMostLoopTurns, shader.hasLoops, kBeforeCode, uniforms,
      inputs.channels(shader, "offstage_Channel"), code.withEdits(),
      std::ranges::count(shader.source, '\n') + 2, kAfterCode);
  return shader;
}

// Mesa writes "0:LINE(COLUMN): error: WHAT", and NVIDIA "0(LINE) : error C1234: WHAT".
std::string firstErrorIn(std::string_view log, const ShaderCode& code) {
  constexpr size_t kLongestProblem = 300;
  const size_t error = log.find("error");
  if (error == std::string_view::npos) return {};
  const std::string_view entry = trimmedLine(log.substr(log.rfind('\n', error) + 1));
  const size_t colon = entry.find(": ", entry.find("error"));
  const std::string_view problem =
      entry.substr(colon == std::string_view::npos ? 0 : colon + 2, kLongestProblem);
  int line = 0;
  if (entry.starts_with("0:") || entry.starts_with("0(")) {
    std::from_chars(entry.data() + 2, entry.data() + entry.size(), line);
  }
  if (line < 1) return std::string(problem);
  const std::optional<std::string_view> text = lineOf(code.source, line);
  if (text) return fmt::format("line {}: {}, in {}", line, problem, quote(*text));
  if (problem.find("mainImage") == std::string_view::npos) {
    return fmt::format("at the end of the code: {}", problem);
  }
  return fmt::format("mainImage must be declared as {}", kSignature);
}

}  // namespace offstage::renderer
