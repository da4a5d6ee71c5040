#include "renderer/shader/preprocess.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/base/error.hpp"
#include "renderer/shader/constants.hpp"
#include "renderer/shader/macros.hpp"

namespace offstage::renderer::glsl {
namespace {

// What Shadertoy's code may test. Its 0 for HW_PERFORMANCE asks for the quicker picture.
constexpr std::string_view kPredefined =
    "#define GL_ES 1\n#define GL_FRAGMENT_PRECISION_HIGH 1\n#define __VERSION__ 300\n"
    "#define __FILE__ 0\n#define HW_PERFORMANCE 0\n"
    "#define lowp\n#define mediump\n#define highp\n";

class Preprocessor {
 public:
  void read(TokenSpan rest) {
    while (!rest.empty()) {
      const auto end = std::ranges::find_if(rest.subspan(1), &Token::startsLine);
      const TokenSpan line(rest.begin(), end);
      rest = {end, rest.end()};
      if (line[0] != "#") {
        if (keeps()) unexpanded_.insert(unexpanded_.end(), line.begin(), line.end());
      } else if (line.size() > 1) {
        readDirective(line[1], line.subspan(2));
      }
    }
  }

  Tokens finish() {
    if (!open_.empty()) failAtLine(open_.back().line, "this #if has no #endif");
    expandSoFar();
    for (const Token& token : code_) {
      if (token.kind == Token::Kind::Stray || token == "#" || token == "##") {
        failAtLine(token.line, fmt::format("{} may stand only in a comment", quote(token.text)));
      }
    }
    return std::move(code_);
  }

 private:
  struct Condition {
    int line = 0;
    bool settled = false;  // No later branch can be kept.
    bool keeps = false;
  };

  bool keeps() const { return open_.empty() || open_.back().keeps; }

  void expandSoFar() {
    const Tokens expanded = macros_.expand(unexpanded_);
    code_.insert(code_.end(), expanded.begin(), expanded.end());
    unexpanded_.clear();
  }

  void readDirective(const Token& directive, TokenSpan rest) {
    if (directive == "if" || directive == "ifdef" || directive == "ifndef") {
      open_.push_back({directive.line, !keeps()});
      return branch(directive, rest);
    }
    if (directive == "elif" || directive == "else" || directive == "endif") {
      if (open_.empty()) failAtLine(directive.line, fmt::format("#{} has no #if", directive.text));
      return directive == "endif" ? open_.pop_back() : branch(directive, rest);
    }
    if (keeps()) applyDirective(directive, rest);
  }

  void branch(const Token& directive, TokenSpan rest) {
    Condition& condition = open_.back();
    condition.keeps = !condition.settled && conditionHolds(directive, rest);
    condition.settled = condition.settled || condition.keeps;
  }

  bool conditionHolds(const Token& directive, TokenSpan rest) {
    if (directive == "else") return true;
    if (rest.empty()) failAtLine(directive.line, fmt::format("#{} tests nothing", directive.text));
    if (directive == "ifdef" || directive == "ifndef") {
      return macros_.has(rest[0].text) == (directive == "ifdef");
    }
    const std::optional<Constant> result = evaluate(macros_.expand(withDefinedResolved(rest)),
                                                    [](const std::string&) { return Constant{}; });
    if (!result) failAtLine(directive.line, "the condition cannot be worked out");
    return result->value != 0;
  }

  Tokens withDefinedResolved(TokenSpan condition) const {
    Tokens resolved;
    bool followsDefined = false;
    for (const Token& token : condition) {
      if (token == "defined") {
        followsDefined = true;
      } else if (token.isName() && std::exchange(followsDefined, false)) {
        resolved.push_back({Token::Kind::Number, macros_.has(token.text) ? "1" : "0", token.line});
      } else {
        resolved.push_back(token);
      }
    }
    return resolved;
  }

  void applyDirective(const Token& directive, TokenSpan rest) {
    for (const std::string_view ignored : {"version", "extension", "pragma", "line"}) {
      if (directive == ignored) return;
    }
    expandSoFar();
    if (directive == "define") return macros_.define(rest, directive.line);
    if (directive == "undef" && !rest.empty()) return macros_.undefine(rest[0].text);
    if (directive == "include") {
      failAtLine(directive.line, "there is no #include; put that file's code here");
    }
    std::string words = "#" + directive.text;
    for (const Token& token : rest) words += (token.followsSpace ? " " : "") + token.text;
    failAtLine(directive.line,
               quote(words) + (directive == "error" ? "" : " is no directive of GLSL"));
  }

  Macros macros_;
  std::vector<Condition> open_;
  Tokens unexpanded_;  // A macro's arguments may run over lines, and over an #if.
  Tokens code_;
};

}  // namespace

Tokens preprocess(std::string_view text) {
  Preprocessor preprocessor;
  preprocessor.read(tokensOf(kPredefined));
  preprocessor.read(tokensOf(text));
  return preprocessor.finish();
}

}  // namespace offstage::renderer::glsl
