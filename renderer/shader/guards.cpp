#include "renderer/shader/guards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/base/error.hpp"

namespace offstage::renderer::glsl {
namespace {

// before.glsl has each with the prefix.
constexpr std::string_view kPrefix = "offstage_";
constexpr std::array<std::string_view, 14> kChannelFunctions{
    "texture",       "textureLod",       "textureGrad",       "textureProj",    "textureProjLod",
    "textureOffset", "textureLodOffset", "textureGradOffset", "texelFetch",     "texelFetchOffset",
    "textureSize",   "texture2D",        "texture2DLod",      "texture2DLodEXT"};
// GLSL ES leaves these names to the user, and desktop GLSL does not.
constexpr std::array<std::string_view, 2> kDesktopNames{"packed", "row_major"};

template <size_t kSize>
bool isAmong(const std::array<std::string_view, kSize>& names, const Token& token) {
  return std::ranges::find(names, token.text) != names.end();
}

class Guards {
 public:
  Guards(EditedCode& code, const Declarations& declarations)
      : code_(code), arraySizes_(declarations.arraySizes) {
    for (const Function& function : declarations.functions) functions_.insert(function.name);
  }

  void add() {
    for (size_t at = 0; at < code_.size(); ++at) {
      if (code_[at].isName()) guardName(at);
      if (code_[at] == "[" && !arraySizes_.contains(at)) guardIndex(at);
    }
  }

 private:
  void guardName(size_t at) {
    const Token& name = code_[at];
    const bool isCall = code_[at + 1] == "(";
    if (name == "gl_FragCoord") return code_.replace(at, "offstage_place()");
    if (name == "discard") return code_.replace(at, "offstage_discarded = true");
    if (name == "sampler2D") return code_.replace(at, "offstage_Channel");
    if (name == "while" && isCall) return guardCondition(at + 2);
    if (name == "for" && isCall) return guardCondition(code_.find(";", at + 2) + 1);
    if (name.text.starts_with("gl_") || name.text.starts_with(kPrefix)) {
      failAtLine(name.line, fmt::format("{} cannot be used; mainImage(out vec4 fragColor, in vec2 "
                                        "fragCoord) takes a pixel's place and gives its colour",
                                        quote(name.text)));
    }
    const bool readsChannel =
        isCall && isAmong(kChannelFunctions, name) && !functions_.contains(name.text);
    if (readsChannel || isAmong(kDesktopNames, name)) {
      code_.replace(at, std::string(kPrefix) + name.text);
    }
  }

  void guardCondition(size_t first) {
    const size_t end = code_.find(";", first);
    if (end == first) return code_.insertBefore(first, "offstage_turn()");
    code_.insertBefore(first, "offstage_turn() && (");
    code_.insertBefore(end, ")");
  }

  // The first token of what the bracket at `end` indexes.
  size_t startOfIndexed(size_t end) const {
    size_t first = end;
    while (code_[first - 1] == "]" || code_[first - 1] == ")" || code_[first - 1].isName()) {
      const size_t last = first - 1;
      first = code_.partnerOf(last);
      if (code_[last].isName()) {
        if (code_[first - 1] != ".") break;
        --first;
      } else if (code_[last] == ")" && code_[first - 1] != "]" && !isCallee(code_[first - 1])) {
        break;
      }
    }
    return first;
  }

  static bool isCallee(const Token& token) {
    return token.isName() && token != "return" && token != "else" && token != "do";
  }

  // A copy of it that is safe to work out a second time, if there is one.
  std::optional<std::string> copyOfIndexed(size_t first, size_t end) const {
    std::string copy;
    for (size_t at = first; at < end; ++at) {
      const Token& token = code_[at];
      if (token == "[" && !isLength(at)) {
        copy += "[0]";
        at = code_.partnerOf(at);
        continue;
      }
      const bool compares = token == "==" || token == "!=" || token == "<=" || token == ">=";
      const bool writes =
          token == "++" || token == "--" || (token.text.ends_with('=') && !compares);
      if (writes || (functions_.contains(token.text) && code_[at + 1] == "(")) return std::nullopt;
      copy += code_.replacementOf(at) + " ";
    }
    return copy;
  }

  // As in vec2[3](a, b, c).
  bool isLength(size_t bracket) const { return code_[code_.partnerOf(bracket) + 1] == "("; }

  void guardIndex(size_t bracket) {
    const size_t end = code_.partnerOf(bracket);
    // The driver checks a number.
    const bool isNumber = end == bracket + 2 && code_[bracket + 1].kind == Token::Kind::Number;
    if (end == bracket + 1 || isNumber || isLength(bracket)) return;
    const size_t first = startOfIndexed(bracket);
    if (first == bracket) return;
    const std::optional<std::string> copy = copyOfIndexed(first, bracket);
    if (!copy) return;
    code_.insertBefore(bracket + 1, "clamp(int((");
    code_.insertBefore(end, fmt::format(")), 0, {}.length() - 1)", *copy));
  }

  EditedCode& code_;
  const std::set<size_t>& arraySizes_;
  std::set<std::string> functions_;
};

}  // namespace

void addGuards(EditedCode& code, const Declarations& declarations) {
  Guards(code, declarations).add();
}

bool hasLoops(const EditedCode& code) {
  return std::ranges::any_of(code.between(0, code.size()),
                             [](const Token& token) { return token == "for" || token == "while"; });
}

}  // namespace offstage::renderer::glsl
