#pragma once

#include <string>
#include <utility>
#include <vector>

#include "protocol/json/json_builder.hpp"
#include "protocol/templates/param.hpp"

namespace offstage::protocol {

// The values that a caller gives for a template's params.
struct ParamValues {
  // From a URL or a command line. Each is read as its param's type, and a list repeats its name.
  std::vector<std::pair<std::string, std::string>> texts;
  // JSON objects. A value in one replaces those in the texts and in earlier objects.
  std::vector<const Json*> objects;
  // The parts of a form, for params that get no other value. One is read as a text, except that an
  // asset param names its part.
  std::vector<std::pair<std::string, std::string_view>> formParts;
  // Those of the parts that are no files, and so must name a param.
  std::vector<std::string> formFields;
};

// A caller's values, checked against the declarations. It points into both.
class Arguments {
 public:
  // Throws for a value that is undeclared, missing or of the wrong type.
  Arguments(const Param& declared, const ParamValues& given, const Limits& limits);

  // The values by name, without defaults.
  const Json& object() const { return object_; }

 private:
  void readTexts(const Param& param, const ParamValues& given, Json& value);
  void readText(const Param& param, std::string_view text, Json& value);

  const Limits& limits_;
  JsonBuilder builder_;
  std::vector<JsonTree> parsed_;
  Json object_;
};

// Throws for a value that is undeclared or of the wrong type, but not for a missing one.
void checkSomeValues(Param declared, const ParamValues& given, const Limits& limits);

}  // namespace offstage::protocol
