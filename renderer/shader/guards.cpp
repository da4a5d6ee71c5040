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

class InlinedSizes {
 public:
  InlinedSizes(const EditedCode& code, const Declarations& declarations) : code_(code) {
    for (const Function& function : declarations.functions) {
      bodies_[function.name].push_back(function.body);
    }
  }

  // Of the largest function of that name.
  double of(const Token& name, int depth) {
    constexpr int kDeepestCalls = 256;
    const auto found = bodies_.find(name.text);
    if (found == bodies_.end()) return 0;
    if (depth > kDeepestCalls) failAtLine(name.line, "the calls are nested too deeply");
    double largest = 0;
    for (const size_t body : found->second) largest = std::max(largest, ofBody(body, depth));
    return largest;
  }

 private:
  double ofBody(size_t body, int depth) {
    // A function that is still being measured counts as 0, since one overload may call another.
    const auto [known, isNew] = sizes_.try_emplace(body, 0);
    if (!isNew) return known->second;
    double size = 0;
    for (size_t at = body; at < code_.partnerOf(body); ++at) {
      size += 1 + (code_[at + 1] == "(" ? of(code_[at], depth + 1) : 0);
    }
    return known->second = size;
  }

  const EditedCode& code_;
  std::map<std::string, std::vector<size_t>> bodies_;
  std::map<size_t, double> sizes_;
};

}  // namespace

void addGuards(EditedCode& code, const Declarations& declarations) {
  Guards(code, declarations).add();
}

bool hasLoops(const EditedCode& code) {
  return std::ranges::any_of(code.between(0, code.size()),
                             [](const Token& token) { return token == "for" || token == "while"; });
}

double inlinedTokensOf(const EditedCode& code, const Declarations& declarations) {
  return InlinedSizes(code, declarations).of({Token::Kind::Name, "mainImage"}, 0);
}

}  // namespace offstage::renderer::glsl
