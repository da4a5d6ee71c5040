#pragma once

#include <map>
#include <optional>
#include <set>

#include "renderer/shader/tokens.hpp"

namespace offstage::renderer::glsl {

// The #defines of one shader. All its expansions together are bounded.
class Macros {
 public:
  // `definition` is what follows #define.
  void define(TokenSpan definition, int line);
  void undefine(const std::string& name) { macros_.erase(name); }
  bool has(const std::string& name) const { return macros_.contains(name); }

  // What a macro's body gives has the line on which the macro is used.
  Tokens expand(TokenSpan text);

 private:
  struct Macro {
    std::optional<std::map<std::string, size_t>> parameters;  // With the place of each.
    Tokens body;
  };

  // In these, `pending` has the next token last.
  bool opensCall(Tokens& pending);
  std::vector<Tokens> takeArguments(const Token& name, size_t count, Tokens& pending);
  Tokens substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments);
  void charge(TokenSpan tokens);

  std::map<std::string, Macro> macros_;
  std::set<std::string> expanding_;
  size_t bytesMade_ = 0;
  int depth_ = 0;
};

}  // namespace offstage::renderer::glsl
