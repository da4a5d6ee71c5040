#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tests/namespaces.hpp"

namespace offstage {

// A JSON object with one value replaced, removed or added, or nothing if `text` is not one. Changed
// bytes seldom leave JSON, so without this few inputs would get past the syntax to a reader.
std::optional<std::string> mutatedJson(std::string_view text, unsigned seed);

}  // namespace offstage
