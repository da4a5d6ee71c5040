#pragma once

#include <map>

#include "renderer/shader/tokens.hpp"

namespace offstage::renderer::glsl {

// A shader's tokens, with its brackets paired, and the guards that are to be written among them.
class EditedCode {
 public:
  // Throws unless every bracket has its partner.
  explicit EditedCode(Tokens tokens);

  size_t size() const { return tokens_.size(); }
  // Outside the code, at either end, an empty token.
  const Token& operator[](size_t at) const { return at < size() ? tokens_[at] : outside_; }
  TokenSpan between(size_t first, size_t end) const;
  // The bracket that pairs with the one at `at`. Any other token is its own partner.
  size_t partnerOf(size_t at) const { return at < size() ? partners_[at] : at; }
  // The first of these one-letter symbols from `at` on, outside inner brackets; else the end of the
  // enclosing ones.
  size_t find(std::string_view symbols, size_t at) const;

  // Removes these tokens, as if they had never been written.
  void erase(size_t first, size_t end);

  void insertBefore(size_t at, std::string_view text);
  void replace(size_t at, std::string text) { replaced_[at] = std::move(text); }
  const std::string& replacementOf(size_t at) const;

  // Both keep each token on its line.
  std::string withoutEdits() const { return text(false); }
  std::string withEdits() const { return text(true); }

 private:
  std::string text(bool edited) const;

  Tokens tokens_;
  Token outside_;
  std::vector<size_t> partners_;
  std::map<size_t, std::string> inserted_;
  std::map<size_t, std::string> replaced_;
  size_t insertedBytes_ = 0;
};

}  // namespace offstage::renderer::glsl
