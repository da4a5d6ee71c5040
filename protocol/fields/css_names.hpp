#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace offstage::protocol {

// What to tell someone who wrote a name from CSS, satori or canvas as a key.
struct CssHint {
  std::string_view field;  // Ours, if this object has it. It may be a path, as layout.gap is.
  std::string remark;      // Empty, or it starts with its own punctuation.
  bool isExact = false;    // The name itself is known, not only how it starts or ends.
};

// `noun` names the object, and `known` has its keys. `key` is in lower case, with no "-" or "_".
std::optional<CssHint> hintForCssName(std::string_view key, std::string_view noun,
                                      std::span<const std::string_view> known);

// The `type` that does the job of an HTML or SVG element, or nothing.
std::string_view typeForElement(std::string_view element);

}  // namespace offstage::protocol
