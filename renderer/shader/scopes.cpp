#include "renderer/shader/scopes.hpp"

#include <fmt/core.h>

#include <ranges>

#include "renderer/shader/glsl_type.hpp"

namespace offstage::renderer::glsl {

void Scopes::addStruct(const std::string& name, std::vector<Member> members) {
  scopes_.back().structs[name] = std::move(members);
}

void Scopes::addConstant(const std::string& name, std::optional<Constant> value) {
  scopes_.back().constants[name] = value;
}

const std::vector<Member>* Scopes::membersOf(const std::string& name) const {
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

void Scopes::count(const Type& type, int line, int depth, int& numbers) const {
  constexpr int kDeepestStructs = 32;
  if (type.isArray && !type.length) {
    failAtLine(line, "give the array a length above 0, in arithmetic on numbers and constants");
  }
  if (depth > kDeepestStructs) failAtLine(line, "the structs are nested too deeply");
  const std::vector<Member>* members = membersOf(type.name);
  for (int i = 0; i < type.length.value_or(1); ++i) {
    if (members == nullptr || members->empty()) {
      numbers += GlslType::named(type.name).value_or(GlslType{}).numbers();
    } else {
      for (const Member& member : *members) count(member.type, line, depth + 1, numbers);
    }
    if (numbers > kMostNumbers) {
      failAtLine(line, fmt::format("a variable may hold at most {} numbers", kMostNumbers));
    }
  }
}

int Scopes::numbersIn(const Type& type, int line) const {
  int numbers = 0;
  count(type, line, 0, numbers);
  return numbers;
}

std::string Scopes::zeroOf(const Type& type) const {
  std::string parts;
  const auto add = [&](const Type& part) { parts += (parts.empty() ? "" : ",") + zeroOf(part); };
  if (type.length) {
    for (int i = 0; i < *type.length; ++i) add({type.name});
  } else if (const std::vector<Member>* members = membersOf(type.name)) {
    for (const Member& member : *members) add(member.type);
  }
  return fmt::format("{}{}({})", type.name, type.length ? "[]" : "", parts.empty() ? "0" : parts);
}

std::string Scopes::clearing(const std::string& variable, const Type& type, int depth) const {
  if (type.length) {
    const std::string item = fmt::format("{}[offstage_i{}]", variable, depth);
    return fmt::format(
        "for (int offstage_i{0} = 0; offstage_i{0} < {1}; ++offstage_i{0}) {{ {2} }}", depth,
        *type.length, clearing(item, {type.name}, depth + 1));
  }
  const std::vector<Member>* members = membersOf(type.name);
  if (members == nullptr) return fmt::format("{} = {};", variable, zeroOf(type));
  std::string statements;
  for (const Member& member : *members) {
    statements += clearing(variable + "." + member.name, member.type, depth);
  }
  return statements;
}

}  // namespace offstage::renderer::glsl
