#include "renderer/shader/scopes.hpp"

#include <fmt/core.h>

#include <ranges>

#include "renderer/shader/shader_code.hpp"

namespace offstage::renderer::glsl {

void Scopes::addStruct(const std::string& name, std::vector<Type> members) {
  scopes_.back().structs[name] = std::move(members);
}

void Scopes::addConstant(const std::string& name, std::optional<Constant> value) {
  scopes_.back().constants[name] = value;
}

const std::vector<Type>* Scopes::membersOf(const std::string& name) const {
  for (const Scope& scope : std::views::reverse(scopes_)) {
    const auto found = scope.structs.find(name);
    if (found != scope.structs.end()) return &found->second;
  }
  return nullptr;
}

bool Scopes::isType(const std::string& name) const {
  return name == "void" || name == "sampler2D" || GlslType::named(name) ||
         membersOf(name) != nullptr;
}

std::optional<Constant> Scopes::evaluate(TokenSpan expression) const {
  return glsl::evaluate(expression, [this](const std::string& name) -> std::optional<Constant> {
    for (const Scope& scope : std::views::reverse(scopes_)) {
      const auto found = scope.constants.find(name);
      if (found != scope.constants.end()) return found->second;
    }
    return std::nullopt;
  });
}

void Scopes::appendZero(const Type& type, int line, int depth, int& numbers,
                        std::string& text) const {
  constexpr int kDeepestStructs = 32;
  constexpr size_t kLongestText = 1 << 20;
  if (numbers > kMostNumbers || depth > kDeepestStructs || text.size() > kLongestText) {
    failAtLine(line, fmt::format("a variable may hold at most {} numbers", kMostNumbers));
  }
  if (type.isArray && !type.length) {
    failAtLine(line, "give the array a length above 0, in arithmetic on numbers and constants");
  }
  text += type.name + (type.isArray ? "[](" : "(");
  const std::vector<Type>* members = membersOf(type.name);
  if (type.isArray || members != nullptr) {
    const Type item{type.name};
    for (size_t i = 0; i < (type.isArray ? static_cast<size_t>(*type.length) : members->size());
         ++i) {
      if (i > 0) text += ',';
      appendZero(type.isArray ? item : (*members)[i], line, depth + 1, numbers, text);
    }
  } else {
    text += '0';
    numbers += GlslType::named(type.name).value_or(GlslType{}).numbers();
  }
  text += ')';
}

std::string Scopes::zeroOf(const Type& type, int line) const {
  std::string text;
  int numbers = 1;  // The one that comes next.
  appendZero(type, line, 0, numbers, text);
  return text;
}

}  // namespace offstage::renderer::glsl
