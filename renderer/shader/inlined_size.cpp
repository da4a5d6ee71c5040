#include "renderer/shader/inlined_size.hpp"

#include <algorithm>

namespace offstage::renderer::glsl {
namespace {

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

double inlinedTokensOf(const EditedCode& code, const Declarations& declarations) {
  return InlinedSizes(code, declarations).of({Token::Kind::Name, "mainImage"}, 0);
}

}  // namespace offstage::renderer::glsl
