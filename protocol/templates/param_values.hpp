#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace offstage::protocol {

class Json;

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

}  // namespace offstage::protocol
