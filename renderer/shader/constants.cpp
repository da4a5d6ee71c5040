#include "renderer/shader/constants.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace offstage::renderer::glsl {
namespace {

struct Operator {
  std::string_view symbol;
  int precedence;
  bool givesTruth;
  double (*apply)(double a, double b);
};

// Every value is within 32 bits.
int64_t bitsOf(double value) { return static_cast<int64_t>(value); }

// clang-format off
constexpr std::array<Operator, 18> kOperators{{
    {"||", 1, true,  [](double a, double b) -> double { return a != 0 || b != 0; }},
    {"&&", 2, true,  [](double a, double b) -> double { return a != 0 && b != 0; }},
    {"|",  3, false, [](double a, double b) -> double { return bitsOf(a) | bitsOf(b); }},
    {"^",  4, false, [](double a, double b) -> double { return bitsOf(a) ^ bitsOf(b); }},
    {"&",  5, false, [](double a, double b) -> double { return bitsOf(a) & bitsOf(b); }},
    {"==", 6, true,  [](double a, double b) -> double { return a == b; }},
    {"!=", 6, true,  [](double a, double b) -> double { return a != b; }},
    {"<",  7, true,  [](double a, double b) -> double { return a < b; }},
    {">",  7, true,  [](double a, double b) -> double { return a > b; }},
    {"<=", 7, true,  [](double a, double b) -> double { return a <= b; }},
    {">=", 7, true,  [](double a, double b) -> double { return a >= b; }},
    {"<<", 8, false, [](double a, double b) { return a * std::exp2(b); }},
    {">>", 8, false, [](double a, double b) { return std::floor(a / std::exp2(b)); }},
    {"+",  9, false, [](double a, double b) { return a + b; }},
    {"-",  9, false, [](double a, double b) { return a - b; }},
    {"*", 10, false, [](double a, double b) { return a * b; }},
    {"/", 10, false, [](double a, double b) { return a / b; }},
    {"%", 10, false, [](double a, double b) { return std::fmod(a, b); }},
}};
// clang-format on

class Evaluator {
 public:
  Evaluator(TokenSpan expression, const ConstantFinder& find) : rest_(expression), find_(find) {}

  std::optional<Constant> all() {
    const Constant result = conditional();
    return failed_ || !rest_.empty() ? std::nullopt : std::optional(result);
  }

 private:
  static constexpr int kDeepest = 200;

  bool take(std::string_view text) {
    if (rest_.empty() || rest_[0] != text) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  void expect(std::string_view text) {
    if (!take(text)) fail();
  }

  Constant fail() {
    failed_ = true;
    rest_ = {};
    return {};
  }

  Constant checked(double value, bool whole) {
    if (!(std::abs(value) <= UINT32_MAX)) return fail();
    return {whole ? std::trunc(value) : static_cast<float>(value), whole};
  }

  Constant nested(Constant (Evaluator::*part)()) {
    const Constant result = ++depth_ > kDeepest ? fail() : (this->*part)();
    --depth_;
    return result;
  }

  Constant conditional() {
    const Constant condition = binary(1);
    if (!take("?")) return condition;
    const Constant yes = nested(&Evaluator::conditional);
    expect(":");
    const Constant no = nested(&Evaluator::conditional);
    return condition.value != 0 ? yes : no;
  }

  Constant binary(int precedence) {
    Constant left = unary();
    while (!rest_.empty()) {
      const auto* found = std::ranges::find(kOperators, rest_[0].text, &Operator::symbol);
      if (found == kOperators.end() || found->precedence < precedence) break;
      rest_ = rest_.subspan(1);
      const Constant right = binary(found->precedence + 1);
      left = checked(found->apply(left.value, right.value),
                     found->givesTruth || (left.whole && right.whole));
    }
    return left;
  }

  Constant unary() {
    if (rest_.empty()) return fail();
    const Token& token = rest_[0];
    rest_ = rest_.subspan(1);
    if (token.kind == Token::Kind::Number) return number(token.text);
    if (token.isName()) return take("(") ? call(token.text) : named(token.text);
    const Constant inner = nested(token == "(" ? &Evaluator::conditional : &Evaluator::unary);
    if (token == "(") expect(")");
    if (token == "(" || token == "+") return inner;
    if (token == "-") return {-inner.value, inner.whole};
    if (token == "!") return {inner.value == 0 ? 1.0 : 0.0};
    return token == "~" ? checked(-inner.value - 1, true) : fail();
  }

  Constant number(const std::string& text) {
    const bool whole = text.find_first_of("xX") != std::string::npos ||
                       text.find_first_of(".eE") == std::string::npos;
    return checked(whole ? static_cast<double>(std::strtoll(text.c_str(), nullptr, 0))
                         : std::strtod(text.c_str(), nullptr),
                   whole);
  }

  Constant named(std::string name) {
    if (take(".")) {
      if (rest_.empty()) return fail();
      name += "." + rest_[0].text;
      rest_ = rest_.subspan(1);
      if (take("(")) expect(")");
    }
    const std::optional<Constant> found = find_(name);
    return found ? *found : fail();
  }

  Constant call(const std::string& name) {
    const Constant first = nested(&Evaluator::conditional);
    const std::optional<Constant> second =
        take(",") ? std::optional(nested(&Evaluator::conditional)) : std::nullopt;
    expect(")");
    if (second && (name == "min" || name == "max")) {
      return (first.value < second->value) == (name == "min") ? first : *second;
    }
    const bool converts = name == "int" || name == "uint" || name == "float";
    return converts && !second ? checked(first.value, name != "float") : fail();
  }

  TokenSpan rest_;
  const ConstantFinder& find_;
  int depth_ = 0;
  bool failed_ = false;
};

}  // namespace

std::optional<Constant> evaluate(TokenSpan expression, const ConstantFinder& find) {
  return Evaluator(expression, find).all();
}

}  // namespace offstage::renderer::glsl
