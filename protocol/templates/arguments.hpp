#pragma once

#include <string>
#include <utility>
#include <vector>

#include "protocol/json/json_builder.hpp"
#include "protocol/templates/param.hpp"
#include "protocol/templates/param_values.hpp"

namespace offstage::protocol {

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
