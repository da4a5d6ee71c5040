#pragma once

#include "protocol/templates/scope.hpp"

namespace offstage::protocol {

// An `if` that is written as an object.
struct Comparison {
  enum class Test { Equals, Above, Below, In };

  const Json* name = nullptr;  // Of the param.
  Test test = Test::Equals;
  const Json* operand = nullptr;  // As written.
};

// For the schema.
extern const Kind kComparison;

Comparison readComparison(const Json& json);

// Throws if no value of the subject could pass the test. An operand that came from a placeholder
// need not be among the subject's `enum`.
void checkOperand(const Comparison& comparison, const Binding& subject, const Json& operand);

// False if the subject or the operand is absent.
bool passes(Comparison::Test test, const Binding& subject, const Json& operand);

}  // namespace offstage::protocol
