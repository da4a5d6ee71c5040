#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/json/json_builder.hpp"
#include "protocol/templates/scope.hpp"

namespace offstage::protocol {

// Goes through a template without a caller's values: every `if` holds, and every `each` runs once.
class DryRun {
 public:
  virtual ~DryRun() = default;

  // What stands in at `place` for a value that has no default. Null leaves it absent.
  virtual const Json* guess(const Json& /*place*/, const Param* /*param*/) { return nullptr; }
  virtual bool omits(const Json& /*place*/) { return false; }
};

// What a value takes from the objects that it is in.
struct Surroundings {
  Scope scope;
  bool inSrc = false;
  bool inCode = false;     // Of a shader.
  bool inUniform = false;  // Its key is then the user's own name, and not a field.
};

// Copies a template with its placeholders filled in and its `if` and `each` carried out. The copy
// may be as large as a written document may, and its values keep their written pointers.
class Expander {
 public:
  Expander(JsonBuilder& builder, const Limits& limits, DryRun* dryRun = nullptr)
      : builder_(builder), limits_(limits), dryRun_(dryRun) {}

  Json expandDocument(const Json& root, const Binding& params);

 private:
  Json expand(const Json& json, const Surroundings& around);
  Json expandObject(const Json& object, const Surroundings& around, bool takesDirectives);
  Json expandMember(const Json& object, const Json& member, Surroundings around);
  void expandElement(const Json& element, const Surroundings& around, std::vector<Json>& elements);
  std::optional<Json> expandIfWanted(const Json& json, const Surroundings& around);
  bool holds(const Json& condition, const Scope& scope);
  Json expandString(const Json& json, const Surroundings& around);
  Binding resolve(std::string_view name, const Json& json, const Surroundings& around, bool whole);
  void copyValue(const Json& value, const Json& written, Json& target);
  void charge(const Json& where, int64_t values, size_t bytes);

  JsonBuilder& builder_;
  const Limits& limits_;
  DryRun* dryRun_;
  const Json* root_ = nullptr;
  int64_t repeats_ = 0;
  int64_t values_ = 0;
  int64_t bytes_ = 0;
};

}  // namespace offstage::protocol
