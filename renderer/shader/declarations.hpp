#pragma once

#include <set>

#include "renderer/shader/edited_code.hpp"
#include "renderer/shader/glsl_type.hpp"

namespace offstage::renderer::glsl {

struct Function {
  std::string name;
  size_t body = 0;  // Its opening brace.
};

struct Declarations {
  std::vector<DeclaredUniform> uniforms;  // Not the channels.
  std::vector<Function> functions;
  std::set<std::string> globalNames;
  std::set<size_t> arraySizes;  // The square brackets that hold a length, and not an index.
  bool clearsInLoops = false;
};

// Also gives the value 0 to all that GLSL leaves undefined: a variable with no first value, an
// `out` parameter, and the result of a function that does not return. Otherwise they would hold
// what the device last had in that memory.
Declarations readDeclarations(EditedCode& code);

}  // namespace offstage::renderer::glsl
