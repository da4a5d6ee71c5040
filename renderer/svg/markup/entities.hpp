#pragma once

#include <map>
#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer::svg {

// Illustrator writes namespaces and styles as <!ENTITY name "value">.
class Entities {
 public:
  // Throws UnsupportedFormat for an entity that is not plain text.
  Entities(std::string_view doctype, const Limits& limits, WorkMeter& meter);

  bool mayChange(std::string_view text) const;
  std::string expanded(std::string_view text);

 private:
  void grow(size_t bytes);

  std::map<std::string, std::string, std::less<>> values_;
  const Limits& limits_;
  WorkMeter& meter_;
  int64_t grown_ = 0;
};

}  // namespace offstage::renderer::svg
