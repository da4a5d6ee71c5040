#include "renderer/shader/macros.hpp"

#include <fmt/core.h>

#include <utility>

#include "protocol/base/error.hpp"

namespace offstage::renderer::glsl {
namespace {

constexpr size_t kMostBytesMade = 4 << 20;
constexpr int kDeepestArguments = 128;

Token takeLast(Tokens& tokens) {
  Token token = std::move(tokens.back());
  tokens.pop_back();
  return token;
}

// Joins the first of `more` to the last of `tokens`, as ## does.
void paste(Tokens& tokens, TokenSpan more, int line) {
  if (more.empty()) return;
  const std::string first = tokens.empty() ? "" : takeLast(tokens).text;
  for (Token& joined : tokensOf(first + more[0].text)) {
    joined.line = line;
    tokens.push_back(std::move(joined));
  }
  tokens.insert(tokens.end(), more.begin() + 1, more.end());
}

}  // namespace

void Macros::define(TokenSpan definition, int line) {
  if (definition.empty() || !definition[0].isName()) failAtLine(line, "#define needs a name");
  Macro macro;
  size_t at = 1;
  if (at < definition.size() && definition[at] == "(" && !definition[at].followsSpace) {
    macro.parameters.emplace();
    for (++at; at < definition.size() && definition[at] != ")"; ++at) {
      if (definition[at] == ",") continue;
      if (!macro.parameters->emplace(definition[at].text, macro.parameters->size()).second) {
        failAtLine(line,
                   fmt::format("the parameter {} is there twice", quote(definition[at].text)));
      }
    }
    if (at++ == definition.size()) failAtLine(line, "the macro's parameters have no )");
  }
  macro.body.assign(definition.begin() + at, definition.end());
  macros_[definition[0].text] = std::move(macro);
}

void Macros::charge(TokenSpan tokens) {
  for (const Token& token : tokens) {
    bytesMade_ += token.text.size() + 4;
    if (bytesMade_ > kMostBytesMade) failAtLine(token.line, "the macros make too much code");
  }
}

bool Macros::opensCall(Tokens& pending) {
  while (!pending.empty() && pending.back().kind == Token::Kind::EndOfMacro) {
    expanding_.erase(takeLast(pending).text);
  }
  if (pending.empty() || pending.back() != "(") return false;
  pending.pop_back();
  return true;
}

std::vector<Tokens> Macros::takeArguments(const Token& name, size_t count, Tokens& pending) {
  std::vector<Tokens> arguments(1);
  for (int depth = 0;;) {
    if (pending.empty())
      failAtLine(name.line, fmt::format("the macro {} has no )", quote(name.text)));
    Token token = takeLast(pending);
    if (token.kind == Token::Kind::EndOfMacro) {
      expanding_.erase(token.text);
    } else if (token == "," && depth == 0) {
      arguments.emplace_back();
    } else {
      if (token == "(") ++depth;
      if (token == ")" && depth-- == 0) break;
      token.expands = token.expands && !expanding_.contains(token.text);
      arguments.back().push_back(std::move(token));
    }
  }
  if (count == 0 && arguments.size() == 1 && arguments[0].empty()) return {};
  if (arguments.size() != count) {
    failAtLine(name.line, fmt::format("the macro {} takes {} arguments, and is given {}",
                                      quote(name.text), count, arguments.size()));
  }
  return arguments;
}

Tokens Macros::substitute(const Token& name, const Macro& macro,
                          const std::vector<Tokens>& arguments) {
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool lastWasEmpty = false;
  for (size_t i = 0; i < macro.body.size(); ++i) {
    Token own = macro.body[i];
    own.line = name.line;
    charge({&own, 1});
    if (own == "##") continue;
    const bool followsPaste = i > 0 && macro.body[i - 1] == "##";
    const bool pasted = followsPaste || (i + 1 < macro.body.size() && macro.body[i + 1] == "##");
    TokenSpan part(&own, 1);
    if (macro.parameters && macro.parameters->contains(own.text)) {
      const size_t index = macro.parameters->at(own.text);
      if (!pasted && !expanded[index]) expanded[index] = expand(arguments[index]);
      part = pasted ? arguments[index] : *expanded[index];
      charge(part);
    }
    if (followsPaste && !lastWasEmpty) {
      charge(TokenSpan(result).last(std::min<size_t>(1, result.size())));
      paste(result, part, name.line);
    } else {
      result.insert(result.end(), part.begin(), part.end());
      lastWasEmpty = part.empty();
    }
  }
  return result;
}

Tokens Macros::expand(TokenSpan text) {
  if (text.empty()) return {};
  if (++depth_ > kDeepestArguments) failAtLine(text[0].line, "the macros are nested too deeply");
  if (depth_ > 1) charge(text);
  Tokens result;
  Tokens pending(text.rbegin(), text.rend());
  while (!pending.empty()) {
    Token token = takeLast(pending);
    if (token.kind == Token::Kind::EndOfMacro) {
      expanding_.erase(token.text);
      continue;
    }
    if (token == "__LINE__") token = {Token::Kind::Number, std::to_string(token.line), token.line};
    token.expands = token.expands && !expanding_.contains(token.text);
    const auto found = token.expands ? macros_.find(token.text) : macros_.end();
    if (found == macros_.end() || (found->second.parameters && !opensCall(pending))) {
      result.push_back(std::move(token));
      continue;
    }
    const Macro& macro = found->second;
    const Tokens body =
        substitute(token, macro,
                   macro.parameters ? takeArguments(token, macro.parameters->size(), pending)
                                    : std::vector<Tokens>());
    expanding_.insert(token.text);
    pending.push_back({Token::Kind::EndOfMacro, token.text});
    pending.insert(pending.end(), body.rbegin(), body.rend());
  }
  --depth_;
  return result;
}

}  // namespace offstage::renderer::glsl
