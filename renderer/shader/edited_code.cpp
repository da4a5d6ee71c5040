#include "renderer/shader/edited_code.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

namespace offstage::renderer::glsl {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";
constexpr size_t kDeepestBrackets = 256;
constexpr size_t kMostInsertedBytes = 2 << 20;

size_t indexIn(std::string_view symbols, const Token& token) {
  return token.text.size() == 1 ? symbols.find(token.text[0]) : std::string_view::npos;
}

bool isOneOf(std::string_view symbols, const Token& token) {
  return indexIn(symbols, token) != std::string_view::npos;
}

[[noreturn]] void failUnclosed(const Token& opener) {
  failAtLine(opener.line,
             fmt::format("this {} has no {}", opener.text, kClosers[indexIn(kOpeners, opener)]));
}

}  // namespace

EditedCode::EditedCode(Tokens tokens) : tokens_(std::move(tokens)), partners_(tokens_.size()) {
  std::iota(partners_.begin(), partners_.end(), 0);
  std::vector<size_t> open;
  for (size_t at = 0; at < size(); ++at) {
    const Token& token = tokens_[at];
    if (isOneOf(kOpeners, token)) open.push_back(at);
    if (open.size() > kDeepestBrackets)
      failAtLine(token.line, "the brackets are nested too deeply");
    if (!isOneOf(kClosers, token)) continue;
    const Token& opener = open.empty() ? outside_ : tokens_[open.back()];
    if (indexIn(kOpeners, opener) != indexIn(kClosers, token)) {
      if (opener == "(" || opener == "[") failUnclosed(opener);
      failAtLine(token.line,
                 fmt::format("this {} has no {}", token.text, kOpeners[indexIn(kClosers, token)]));
    }
    std::swap(partners_[at], partners_[open.back()]);
    open.pop_back();
  }
  if (!open.empty()) failUnclosed(tokens_[open.back()]);
  if (!tokens_.empty()) outside_.line = tokens_.back().line;
}

TokenSpan EditedCode::between(size_t first, size_t end) const {
  end = std::min(end, size());
  return first < end ? TokenSpan(tokens_).subspan(first, end - first) : TokenSpan();
}

size_t EditedCode::find(std::string_view symbols, size_t at) const {
  while (at < size() && !isOneOf(symbols, tokens_[at]) && partners_[at] >= at) {
    at = partners_[at] + 1;
  }
  return at;
}

void EditedCode::erase(size_t first, size_t end) {
  for (size_t at = first; at < std::min(end, size()); ++at) {
    tokens_[at] = {.line = tokens_[at].line};
  }
}

void EditedCode::insertBefore(size_t at, std::string_view text) {
  insertedBytes_ += text.size();
  if (insertedBytes_ > kMostInsertedBytes) failAtLine((*this)[at].line, "the code is too large");
  inserted_[at].append(text).append(" ");
}

const std::string& EditedCode::replacementOf(size_t at) const {
  const auto found = replaced_.find(at);
  return found != replaced_.end() ? found->second : (*this)[at].text;
}

std::string EditedCode::text(bool edited) const {
  std::string text;
  int line = 1;
  for (size_t at = 0; at < size(); ++at) {
    for (; line < tokens_[at].line; ++line) text += '\n';
    if (edited && inserted_.contains(at)) text += inserted_.at(at);
    text.append(edited ? replacementOf(at) : tokens_[at].text).append(" ");
  }
  return text;
}

}  // namespace offstage::renderer::glsl
