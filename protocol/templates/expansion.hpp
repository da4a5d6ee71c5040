#pragma once

#include "protocol/templates/arguments.hpp"

namespace offstage::protocol {

// A document with its params filled in, for readDocument. It points into the document as written
// and into the values, and its pointers lead into the former. One without `params` is left as it
// is.
class Expansion {
 public:
  // Throws an Error that points into the document, also for a branch that these values remove.
  Expansion(const Json& written, const ParamValues& values, const Limits& limits);
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;

  const Json& root() const { return *root_; }

 private:
  Param declared_;
  Arguments arguments_;
  JsonBuilder builder_;
  Json expanded_;
  const Json* root_;
};

// Throws for a mistake that no values could mend, in any branch of a template.
void checkTemplate(const Json& written, const Limits& limits);

}  // namespace offstage::protocol
