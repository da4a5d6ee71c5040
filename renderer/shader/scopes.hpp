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

struct Member {
  std::string name;
  Type type;
};

// The structs and constants that are known at one place in the code.
class Scopes {
 public:
  void open() { scopes_.emplace_back(); }
  void close() { scopes_.pop_back(); }
  bool isGlobal() const { return scopes_.size() == 1; }

  void addStruct(const std::string& name, std::vector<Member> members);
  // With no value, it only hides a constant of an outer scope.
  void addConstant(const std::string& name, std::optional<Constant> value);

  bool isType(const std::string& name) const;
  std::optional<Constant> evaluate(TokenSpan expression) const;

  // How many a variable of this type holds. Throws if that is too many, or is not known.
  int numbersIn(const Type& type, int line) const;
  // These two take a type that has passed that. The first gives an expression in which every number
  // is 0, and the second statements that make them so, with a loop for each array.
  std::string zeroOf(const Type& type) const;
  std::string clearing(const std::string& variable, const Type& type, int depth = 0) const;

 private:
  struct Scope {
    std::map<std::string, std::vector<Member>> structs;
    std::map<std::string, std::optional<Constant>> constants;
  };

  const std::vector<Member>* membersOf(const std::string& name) const;
  void count(const Type& type, int line, int depth, int& numbers) const;

  std::vector<Scope> scopes_{1};
};

// In a variable or a uniform.
constexpr int kMostNumbers = 4096;

}  // namespace offstage::renderer::glsl
