#pragma once

#include <map>

#include "renderer/shader/constants.hpp"

namespace offstage::renderer::glsl {

// The type of a variable, a member or a result.
struct Type {
  std::string name;
  bool isArray = false;
  std::optional<int> length;  // Absent if it cannot be worked out.
};

// The structs and constants that are known at one place in the code.
class Scopes {
 public:
  void open() { scopes_.emplace_back(); }
  void close() { scopes_.pop_back(); }
  bool isGlobal() const { return scopes_.size() == 1; }

  void addStruct(const std::string& name, std::vector<Type> members);
  // With no value, it only hides a constant of an outer scope.
  void addConstant(const std::string& name, std::optional<Constant> value);

  bool isType(const std::string& name) const;
  std::optional<Constant> evaluate(TokenSpan expression) const;
  // An expression of this type in which every number is 0. Throws if the type is too large.
  std::string zeroOf(const Type& type, int line) const;

 private:
  struct Scope {
    std::map<std::string, std::vector<Type>> structs;
    std::map<std::string, std::optional<Constant>> constants;
  };

  const std::vector<Type>* membersOf(const std::string& name) const;
  void appendZero(const Type& type, int line, int depth, int& numbers, std::string& text) const;

  std::vector<Scope> scopes_{1};
};

// In a variable or a uniform.
constexpr int kMostNumbers = 4096;

}  // namespace offstage::renderer::glsl
