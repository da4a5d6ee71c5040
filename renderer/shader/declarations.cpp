#include "renderer/shader/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "renderer/shader/scopes.hpp"

namespace offstage::renderer::glsl {
namespace {

// llvmpipe takes minutes to compile a thousand zeroes, so a larger variable is cleared in a loop.
constexpr int kMostZeroesWritten = 32;

bool isChannelName(std::string_view name) {
  return name.size() == 9 && name.starts_with("iChannel") && name[8] >= '0' && name[8] <= '3';
}

// A method that reads something takes the index of its first token, and returns the index after its
// last. What is not well formed is passed over, for the driver to report.
class DeclarationReader {
 public:
  explicit DeclarationReader(EditedCode& code) : code_(code) {}

  Declarations read() {
    for (size_t at = 0; at < code_.size();) at = global(at);
    return std::move(found_);
  }

 private:
  enum class Storage {
    Variable,
    Embedded,  // A variable whose declaration no statement can follow, as in a `for`.
    Constant,
    Uniform,
    Member,
  };

  size_t global(size_t at) {
    const Token& token = code_[at];
    if (token == "precision") return erased(at, code_.find(";", at) + 1);
    // These belong to a main() of the shader's own, which is left out.
    if (token == "layout") return erased(at, code_.partnerOf(at + 1) + 1);
    if (token == "out") return erased(at, at + 1);
    if (token == "in" || token == "varying" || token == "attribute") {
      failAtLine(token.line, "a shader has no inputs but fragCoord, uniforms and channels");
    }
    if (token != "uniform") return statement(at);
    if (!scopes_.isType(code_[at + 1].text)) failUniform(code_[at + 1]);
    return declaration(at + 1, Storage::Uniform);
  }

  size_t erased(size_t first, size_t end) {
    code_.erase(first, end);
    return end;
  }

  static Storage storageAfter(const Token& token) {
    if (token == "const") return Storage::Constant;
    const bool embedded = token == "(" || token == ")" || token == "else" || token == "do";
    return embedded ? Storage::Embedded : Storage::Variable;
  }

  size_t statement(size_t at) {
    if (code_[at] == "{") return block(at);
    const Storage storage = storageAfter(code_[at - 1]);
    if (code_[at] == "struct") return structure(at, storage);
    return scopes_.isType(code_[at].text) ? declaration(at, storage) : at + 1;
  }

  size_t block(size_t brace) {
    scopes_.open();
    for (size_t at = brace + 1; at < code_.partnerOf(brace);) at = statement(at);
    scopes_.close();
    return code_.partnerOf(brace) + 1;
  }

  size_t structure(size_t at, Storage storage) {
    const size_t brace = code_[at + 1].isName() ? at + 2 : at + 1;
    if (code_[brace] != "{") return at + 1;
    const bool named = brace == at + 2;
    const std::string name = named ? code_[at + 1].text : fmt::format("offstage_Struct{}", at);
    if (!named) code_.insertBefore(brace, name);
    members_.clear();
    for (at = brace + 1; at < code_.partnerOf(brace);) {
      at = scopes_.isType(code_[at].text) ? declaration(at, Storage::Member) : at + 1;
    }
    scopes_.addStruct(name, members_);
    return variables(code_.partnerOf(brace) + 1, {name}, storage);
  }

  // Reads the [N] that may follow a type or a name.
  size_t length(size_t at, Type& type) {
    if (code_[at] != "[") return at;
    found_.arraySizes.insert(at);
    const auto value = scopes_.evaluate(code_.between(at + 1, code_.partnerOf(at)));
    type.isArray = true;
    if (value && value->value >= 1) type.length = std::min(value->value, kMostNumbers + 1.0);
    return code_.partnerOf(at) + 1;
  }

  size_t declaration(size_t at, Storage storage) {
    Type type{code_[at].text};
    const size_t name = length(at + 1, type);
    const bool isFunction = storage != Storage::Member && code_[name + 1] == "(";
    if (!code_[name].isName() || !isFunction) return variables(name, type, storage);
    const size_t body = code_.partnerOf(name + 1) + 1;
    if (code_[name] == "main" && code_[body] == "{") return erased(at, code_.partnerOf(body) + 1);
    return function(name, type);
  }

  size_t variables(size_t at, const Type& common, Storage storage) {
    while (code_[at].isName()) {
      Type type = common;
      const size_t end = length(at + 1, type);
      const size_t next = code_[end] == "=" ? code_.find(",;", end) : end;
      variable(code_[at], type, storage, end, next);
      const bool isVariable = storage == Storage::Variable || storage == Storage::Embedded;
      if (isVariable && next == end) clearVariable(code_[at], type, common, storage, end);
      if (code_[next] != ",") return next;
      at = next + 1;
    }
    return at;
  }

  // Its value, if it has one, lies after the = at `end`, up to `next`.
  void variable(const Token& name, const Type& type, Storage storage, size_t end, size_t next) {
    if (storage == Storage::Member) return members_.push_back({name.text, type});
    if (scopes_.isGlobal()) found_.globalNames.insert(name.text);
    if (storage == Storage::Uniform) return uniform(name, type, next > end);
    std::optional<Constant> value;
    if (storage == Storage::Constant) value = scopes_.evaluate(code_.between(end + 1, next));
    if (value) value->whole = type.name != "float";
    scopes_.addConstant(name.text, value);
    if (type.length) scopes_.addConstant(name.text + ".length", Constant{1.0 * *type.length});
    if (storage == Storage::Constant && code_[end + 1] == type.name)
      vectorParts(name, type, end + 2, next);
  }

  // Its declaration ends at `end`. More variables of the `common` type may follow after a comma.
  void clearVariable(const Token& name, const Type& type, const Type& common, Storage storage,
                     size_t end) {
    if (scopes_.numbersIn(type, name.line) <= kMostZeroesWritten || storage == Storage::Embedded) {
      return code_.insertBefore(end, "= " + scopes_.zeroOf(type));
    }
    found_.clearsInLoops = true;
    std::string statements = scopes_.clearing(name.text, type);
    if (scopes_.isGlobal()) {
      statements = fmt::format(
          "bool offstage_clear{0}() {{ {1} return true; }} "
          "bool offstage_cleared{0} = offstage_clear{0}();",
          end, statements);
    }
    code_.insertBefore(end, "; " + statements);
    if (code_[end] == ";") code_.replace(end, "");
    if (code_[end] == ",") {
      code_.replace(end, common.name + (common.length ? fmt::format("[{}]", *common.length) : ""));
    }
  }

  // Those of a constant that is written as ivec2(3, 4), between `bracket` and `end`.
  void vectorParts(const Token& name, const Type& type, size_t bracket, size_t end) {
    const std::optional<GlslType> vector = GlslType::named(type.name);
    if (!vector || code_[bracket] != "(" || code_.partnerOf(bracket) + 1 != end) return;
    size_t first = bracket + 1;
    for (int i = 0; i < vector->rows; ++i) {
      const size_t next = code_.find(",", first);
      std::optional<Constant> part = scopes_.evaluate(code_.between(first, next));
      if (!part) return;
      part->whole = vector->scalar != GlslType::Scalar::Float;
      scopes_.addConstant(name.text + "." + "xyzw"[i], part);
      if (code_[next] == ",") first = next + 1;
    }
  }

  [[noreturn]] static void failUniform(const Token& token) {
    failAtLine(
        token.line,
        fmt::format("{} cannot be a uniform. One is a number, a vector, a matrix or an array "
                    "of those, and images are the sampler2Ds iChannel0 to iChannel3",
                    quote(token.text)));
  }

  void uniform(const Token& name, const Type& type, bool hasDefault) {
    if (type.name == "sampler2D" && !type.isArray && isChannelName(name.text)) return;
    const std::optional<GlslType> numbers = GlslType::named(type.name);
    if (!numbers || isChannelName(name.text)) failUniform(name);
    scopes_.numbersIn(type, name.line);
    found_.uniforms.push_back({name.text, type.name, *numbers, type.length, hasDefault});
  }

  size_t function(size_t name, const Type& result) {
    const size_t body = code_.partnerOf(name + 1) + 1;
    std::string zeroes;
    for (size_t at = name + 2; at + 1 < body; at = code_.find(",", at) + 1) zeroes += parameter(at);
    if (code_[body] != "{") return body;
    found_.functions.push_back({code_[name].text, body});
    if (!zeroes.empty()) code_.insertBefore(body + 1, zeroes);
    if (result.name != "void") {
      scopes_.numbersIn(result, code_[name].line);
      code_.insertBefore(code_.partnerOf(body), "return " + scopes_.zeroOf(result) + ";");
    }
    return block(body);
  }

  // Gives the statement that clears it, if it needs one.
  std::string parameter(size_t at) {
    bool isOut = false;
    for (; code_[at].isName() && !scopes_.isType(code_[at].text); ++at) isOut |= code_[at] == "out";
    if (!code_[at].isName()) return {};
    Type type{code_[at].text};
    const Token& name = code_[at = length(at + 1, type)];
    if (!name.isName()) return {};
    length(at + 1, type);
    if (!isOut) return {};
    found_.clearsInLoops |= scopes_.numbersIn(type, name.line) > kMostZeroesWritten;
    return scopes_.clearing(name.text, type);
  }

  EditedCode& code_;
  Scopes scopes_;
  std::vector<Member> members_;  // Of the struct that is being read.
  Declarations found_;
};

}  // namespace

Declarations readDeclarations(EditedCode& code) { return DeclarationReader(code).read(); }

}  // namespace offstage::renderer::glsl
